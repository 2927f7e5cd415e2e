package github

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
)

// The check runs in a process of its own. No program can catch its own stack overflow, or being killed
// for want of memory, and the comment must be replaced even then.

// workerReport is the variable that tells a worker where to leave its report.
const workerReport = "CATTLEGUARD_WORKER_REPORT"

// work is all that a worker does.
func (s *step) work(ctx context.Context, file string) int {
	options, err := s.options(ctx)
	var result *report.Report
	if err != nil {
		result = report.Failed(err)
	} else {
		result, _ = check.Run(ctx, options)
	}
	if err := result.WriteFile(file, "json", report.Style{}); err != nil {
		s.warn("cannot hand the report over: %v", err)
		return gate.ExitIncomplete
	}
	return gate.ExitPass
}

// The runtime's own words quote no value.
var runtimeFailure = regexp.MustCompile(`(?m)^(?:fatal error|panic: runtime error): (.{1,200})`)

// checkInWorker returns the worker's report, or why there is none.
func (s *step) checkInWorker(ctx context.Context, log io.Writer) (*report.Report, error) {
	program, programErr := os.Executable()
	dir, dirErr := os.MkdirTemp(s.getenv("RUNNER_TEMP"), "cattleguard-worker-")
	defer os.RemoveAll(dir)
	if err := errors.Join(programErr, dirErr); err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "report.json")
	var stderr bytes.Buffer
	worker := exec.CommandContext(ctx, program, "action")
	worker.Env, worker.Stdout, worker.Stderr = append(os.Environ(), workerReport+"="+file), log, &stderr
	if err := worker.Run(); err != nil {
		var cause string
		if found := runtimeFailure.FindSubmatch(stderr.Bytes()); found != nil {
			cause = string(found[1])
		}
		return nil, crash.Error(cmp.Or(cause, err.Error()), stderr.Bytes())
	}
	return report.LoadFile(file, nil)
}
