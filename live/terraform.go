//go:build live

package main

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/workdir"
)

func (w workspace) versions(ctx context.Context) (versions recording.Versions, err error) {
	printed, err := w.Terraform(ctx, "version")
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
func (w workspace) plan(ctx context.Context, options []string) ([]byte, error) {
	if err := os.RemoveAll(w.Path(workdir.PlanFile)); err != nil {
		return nil, err
	}
	// Terraform splits this variable as a shell would.
	_, failure := w.With("TF_CLI_ARGS_plan="+strings.Join(options, " ")).Terraform(ctx, "plan", "-out", workdir.PlanFile)
	plan, err := w.ShowPlan(ctx)
	if err != nil {
		return nil, errors.Join(failure, err)
	}
	return plan, nil
}

// apply gives the errors with which an apply was refused.
func (w workspace) apply(ctx context.Context, args ...string) (refusals []string, err error) {
	problems, err := w.Errors(ctx, "apply", append([]string{"-auto-approve"}, args...)...)
	for _, problem := range problems {
		if !problem.WaitedForMachines() {
			refusals = append(refusals, problem.String())
		}
	}
	return refusals, err
}

// pending lists the addresses that a new plan wants to change.
func (w workspace) pending(ctx context.Context) (addresses []string, err error) {
	events, err := w.Events(ctx, "plan")
	for _, e := range events {
		if e.Type == "planned_change" {
			addresses = append(addresses, e.Change.Resource.Addr)
		}
	}
	slices.Sort(addresses)
	return addresses, err
}
