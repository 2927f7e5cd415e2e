// Package crash turns a panic into an error, so that a bug still gives a report.
package crash

import (
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
)

// Catch must be deferred. It stops a panic, and sets *err to what a bug report needs.
func Catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = Error(cause.Error(), debug.Stack())
	default:
		// Any other value may quote a secret.
		*err = Error(fmt.Sprintf("a panic with a %T", cause), debug.Stack())
	}
}

var ownFrame = regexp.MustCompile(`(?m)^\t.*/(internal/(\w+)/\w+\.go:\d+)`)

// Error describes a crash by its cause, and by the innermost place in this program on its stack.
func Error(cause string, stack []byte) error {
	for _, frame := range ownFrame.FindAllSubmatch(stack, -1) {
		if string(frame[2]) != "crash" {
			cause = fmt.Sprintf("%s, at %s", cause, frame[1])
			break
		}
	}
	return fmt.Errorf("cattleguard crashed (%s), so this was not checked; please report that as a bug", cause)
}
