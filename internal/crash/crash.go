// Package crash turns a panic into an error, so that a bug still gives a report.
package crash

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"runtime/debug"
)

// Err is in every error that this package makes.
var Err = errors.New("cattleguard crashed")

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

var ownFrame = regexp.MustCompile(`(?m)^.*/cattleguard/internal/(\w+)\..*\n\t.*/(\w+\.go:\d+)`)

// Error describes a crash by its cause, and by the innermost place in this program on its stack.
func Error(cause string, stack []byte) error {
	for _, frame := range ownFrame.FindAllSubmatch(stack, -1) {
		if string(frame[1]) != "crash" {
			cause = fmt.Sprintf("%s, at %s/%s", cause, frame[1], frame[2])
			break
		}
	}
	return fmt.Errorf("%w (%s), so this was not checked; please report that as a bug", Err, cause)
}
