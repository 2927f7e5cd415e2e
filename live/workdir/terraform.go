package workdir

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
)

// The saved plan, and its JSON.
const (
	PlanFile     = "tfplan"
	PlanJSONFile = "plan.json"
)

// Terraform runs the chosen program.
func (d Dir) Terraform(ctx context.Context, args ...string) ([]byte, error) {
	return d.With("TF_CLI_ARGS=-no-color").Shell(ctx, "terraform "+quoted(args))
}

func quoted(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

// ShowPlan gives the saved plan's JSON, and saves that too.
func (d Dir) ShowPlan(ctx context.Context) ([]byte, error) {
	plan, err := d.Terraform(ctx, "show", "-json", PlanFile)
	if err != nil {
		return nil, err
	}
	return plan, d.Write(PlanJSONFile, string(plan))
}

// Event is a line of Terraform's JSON log.
type Event struct {
	Type       string
	Diagnostic Diagnostic
	Change     struct{ Resource struct{ Addr string } }
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity, Summary, Detail, Address string
	Range                              struct{ Start struct{ Line int } }
}

// String gives all that it says, on one line.
func (d Diagnostic) String() string { return oneLine(d.Summary + " " + d.Detail) }

// WaitedForMachines is true of an error that only says that Rancher took the change: with no machines a cluster never gets ready.
func (d Diagnostic) WaitedForMachines() bool {
	return strings.HasPrefix(d.Summary, "Timeout waiting for cluster V2 ID")
}

// Events runs a plan or an apply, and gives its log.
func (d Dir) Events(ctx context.Context, verb string, args ...string) (events []Event, err error) {
	log, err := d.Terraform(ctx, append([]string{verb, "-json"}, args...)...)
	for line := range bytes.Lines(log) {
		var event Event
		if json.Unmarshal(line, &event) == nil {
			events = append(events, event)
		}
	}
	return events, err
}

// Errors gives the errors of a plan or an apply. It fails itself only if Terraform does so without naming one.
func (d Dir) Errors(ctx context.Context, verb string, args ...string) (problems []Diagnostic, err error) {
	events, failure := d.Events(ctx, verb, args...)
	for _, event := range events {
		if event.Diagnostic.Severity == "error" {
			problems, failure = append(problems, event.Diagnostic), nil
		}
	}
	return problems, errors.Join(failure, ctx.Err())
}
