//go:build live

package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/cattleguard/cattleguard/live/generator/trial"
	"github.com/cattleguard/cattleguard/live/server"
	"github.com/cattleguard/cattleguard/live/workdir"
)

type verdict string

const (
	agrees     verdict = "agrees"
	missed     verdict = "MISSED"
	falseAlarm verdict = "FALSE ALARM"
	unplanned  verdict = "no plan"
)

// result holds what each step said against a trial, or "".
type result struct {
	trial                         trial.Trial
	planError, predicted, refusal string
}

func (r result) verdict() verdict {
	switch {
	case r.planError != "":
		return unplanned
	case r.predicted == "" && r.refusal != "":
		return missed
	case r.predicted != "" && r.refusal == "":
		return falseAlarm
	}
	return agrees
}

func (r result) String() string {
	line := fmt.Sprintf("%-11s %s", r.verdict(), r.trial)
	switch {
	case r.verdict() == missed || r.verdict() == falseAlarm:
		return fmt.Sprintf("%s\n            %.700s", line, r.predicted+r.refusal)
	case r.refusal != "":
		return line + " (refused)"
	}
	return line
}

// batch is some trials in one configuration. They do not depend on each other, so Terraform tries each whatever becomes of the rest.
type batch struct {
	workspace
	generator *trial.Generator
	trials    []trial.Trial
	name      string
}

func newBatch(w workspace, generator *trial.Generator, trials []trial.Trial) batch {
	return batch{w, generator, trials, server.NewName()}
}

func (b batch) run(ctx context.Context) (results []result, err error) {
	defer func() { err = errors.Join(err, b.destroy(context.WithoutCancel(ctx))) }()
	if err := b.establish(ctx); err != nil {
		return nil, err
	}
	planErrors, err := b.plan(ctx)
	if err != nil {
		return nil, err
	}
	predicted, err := b.check(ctx)
	if err != nil {
		return nil, err
	}
	refusals, err := b.errorsOf(ctx, "apply", workdir.PlanFile)
	if err != nil {
		return nil, err
	}
	for _, t := range b.trials {
		results = append(results, result{t, planErrors[t.Label], predicted[t.Address()], refusals[t.Label]})
	}
	return results, nil
}

func (b batch) configure(changed func(trial.Trial) bool) error {
	configuration, err := b.generator.Configuration(b.name, b.trials, changed)
	return errors.Join(err, b.Write(configurationFile, string(configuration)))
}

// establish applies what the trials start from.
func (b batch) establish(ctx context.Context) error {
	if err := b.configure(func(trial.Trial) bool { return false }); err != nil {
		return err
	}
	refusals, err := b.errorsOf(ctx, "apply", "-auto-approve")
	if len(refusals) > 0 {
		return fmt.Errorf("what the trials start from was refused: %v", refusals)
	}
	return errors.Join(err, b.untaint())
}

// plan saves a plan of every trial that Terraform accepts, and gives the errors of the others.
func (b batch) plan(ctx context.Context) (map[string]string, error) {
	stopped := map[string]string{}
	for {
		if err := b.configure(func(t trial.Trial) bool { return stopped[t.Label] == "" }); err != nil {
			return nil, err
		}
		failures, err := b.errorsOf(ctx, "plan", "-out", workdir.PlanFile)
		if err != nil || len(failures) == 0 {
			return stopped, err
		}
		for label, failure := range failures {
			if stopped[label] != "" {
				return nil, fmt.Errorf("the plan fails even without the change: %s", failure)
			}
			stopped[label] = failure
		}
	}
}

// destroy goes by an empty configuration, since a trial's own may be what fails.
func (b batch) destroy(ctx context.Context) error {
	if err := b.Write(configurationFile, "{}"); err != nil {
		return err
	}
	failures, err := b.errorsOf(ctx, "apply", "-auto-approve", "-refresh=false")
	if len(failures) > 0 {
		// What was deleted before its dependants is gone now, which a refresh finds out.
		failures, err = b.errorsOf(ctx, "apply", "-auto-approve")
	}
	if len(failures) > 0 {
		return fmt.Errorf("cleaning up failed: %v", failures)
	}
	return err
}
