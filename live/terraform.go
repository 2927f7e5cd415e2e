//go:build live

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/live/recording"
)

const (
	planFile     = "tfplan"
	planJSONFile = "plan.json"
	// With no machines a cluster never gets ready, so this error only says that Rancher took the change.
	waitedForMachines = "Timeout waiting for cluster V2 ID"
)

func (w workspace) terraform(ctx context.Context, args ...string) ([]byte, error) {
	return w.with("TF_CLI_ARGS=-no-color").shell(ctx, "terraform "+quoted(args))
}

func quoted(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

func (w workspace) versions(ctx context.Context) (versions recording.Versions, err error) {
	printed, err := w.terraform(ctx, "version")
	for line := range strings.Lines(string(printed)) {
		switch name, number, _ := strings.Cut(strings.TrimSpace(line), " v"); {
		case name == "Terraform" || name == "OpenTofu":
			versions.Terraform = name + " " + number
		case strings.HasSuffix(name, "/rancher2"):
			versions.Provider = number
		}
	}
	return versions, err
}

// plan saves a plan and gives its JSON. A plan that errors is still saved, and is the checker's to judge.
func (w workspace) plan(ctx context.Context) ([]byte, error) {
	if err := os.RemoveAll(w.path(planFile)); err != nil {
		return nil, err
	}
	_, failure := w.terraform(ctx, "plan", "-out", planFile)
	plan, err := w.terraform(ctx, "show", "-json", planFile)
	if err != nil {
		return nil, errors.Join(failure, err)
	}
	return plan, w.write(planJSONFile, string(plan))
}

// event is a line of Terraform's JSON log.
type event struct {
	Type       string
	Diagnostic struct{ Severity, Summary, Detail, Address string }
	Change     struct{ Resource struct{ Addr string } }
}

func eventsIn(log []byte) (events []event) {
	for line := range bytes.Lines(log) {
		var e event
		if json.Unmarshal(line, &e) == nil {
			events = append(events, e)
		}
	}
	return events
}

// apply gives the errors with which an apply was refused.
func (w workspace) apply(ctx context.Context, args ...string) (refusals []string, err error) {
	log, failure := w.terraform(ctx, append([]string{"apply", "-json", "-auto-approve"}, args...)...)
	for _, e := range eventsIn(log) {
		if problem := e.Diagnostic; problem.Severity == "error" {
			failure = nil
			if !strings.HasPrefix(problem.Summary, waitedForMachines) {
				refusals = append(refusals, strings.Join(strings.Fields(problem.Summary+" "+problem.Detail), " "))
			}
		}
	}
	return refusals, errors.Join(failure, ctx.Err())
}

// pending lists the addresses that a new plan wants to change.
func (w workspace) pending(ctx context.Context) (addresses []string, err error) {
	log, err := w.terraform(ctx, "plan", "-json")
	for _, e := range eventsIn(log) {
		if e.Type == "planned_change" {
			addresses = append(addresses, e.Change.Resource.Addr)
		}
	}
	slices.Sort(addresses)
	return addresses, err
}
