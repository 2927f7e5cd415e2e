package render

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// Sandbox renders one chart at a time in a child process, which gets no environment and so no
// credentials. A chart that passes a limit ends the process, and the next call starts another.
type Sandbox struct {
	// Limit is the time that one call may take.
	Limit time.Duration

	process *exec.Cmd
	stop    context.CancelFunc
	stdin   io.Writer
	answers *json.Decoder
	// failed has the charts that passed a limit, so that fifty clusters do not wait for it fifty times.
	failed map[string]error
}

// Start saves the first call the wait for the process.
func (s *Sandbox) Start() error {
	if s.process != nil {
		return nil
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(context.Background())
	process := exec.CommandContext(ctx, program)
	process.Env = []string{workerVariable + "=1"}
	stdin, inErr := process.StdinPipe()
	stdout, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		stop()
		return err
	}
	s.process, s.stop, s.stdin, s.answers = process, stop, stdin, json.NewDecoder(stdout)
	return nil
}

// Close ends the process.
func (s *Sandbox) Close() {
	if s.process != nil {
		s.stop()
		_ = s.process.Wait()
		s.process = nil
	}
}

// Describe reads a chart's metadata.
func (s *Sandbox) Describe(chart Archive) (Metadata, error) {
	got, err := s.call(chart.Digest, request{Describe: &chart})
	return got.Metadata, err
}

// Run works out a job. Its error says why the chart is not judged.
func (s *Sandbox) Run(job Job) (Outcome, error) {
	got, err := s.call(job.Before.Chart.Digest+job.After.Chart.Digest, request{Job: &job, Limit: s.Limit})
	return got.Outcome, err
}

func (s *Sandbox) call(charts string, asked request) (got answer, err error) {
	if err := s.failed[charts]; err != nil {
		return got, err
	}
	if err := s.Start(); err != nil {
		return got, fmt.Errorf("the process that renders charts did not start: %w", err)
	}
	deadline := time.AfterFunc(s.Limit, s.stop)
	if err = json.NewEncoder(s.stdin).Encode(asked); err == nil {
		err = s.answers.Decode(&got)
	}
	isLate := !deadline.Stop()
	switch {
	case isLate:
		err = fmt.Errorf("the chart was still rendering after %s; raise --policy-timeout if it is just large", s.Limit)
	case err != nil:
		err = fmt.Errorf("rendering the chart took more than %d MiB of memory, or crashed", memoryLimit>>20)
	case got.Error != "":
		return got, errors.New(got.Error)
	default:
		return got, nil
	}
	s.Close()
	if s.failed == nil {
		s.failed = map[string]error{}
	}
	s.failed[charts] = err
	return answer{}, err
}
