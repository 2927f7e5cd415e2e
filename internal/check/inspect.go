package check

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Documents returns what a team's rules see for each plan: with whole, what conftest policies see.
func Documents(ctx context.Context, options Options, whole bool) (documents []json.RawMessage, err error) {
	run := prepare(ctx, options, whole)
	if len(run.problems) > 0 {
		return nil, joined(run.problems)
	}
	for _, group := range stack.ByServer(run.stacks, run.state) {
		tasks := run.tasksOn(group)
		world := run.worldOf(group, tasks)
		for i, p := range world.Plans {
			var document json.RawMessage
			switch {
			case !whole:
				document, err = world.Document(i, tasks, run.vault)
			case p.Whole != nil:
				document, err = world.WholePlan(i, run.vault)
			default:
				continue
			}
			if err != nil {
				return nil, err
			}
			documents = append(documents, document)
		}
	}
	return documents, nil
}

// Snapshot reads live state for later runs: all of it or, given plans, what they need.
func Snapshot(ctx context.Context, options Options) (*rancher.Snapshot, error) {
	options.forSnapshot = true
	client, err := options.client()
	if err != nil {
		return nil, err
	}
	run := prepared{vault: options.vault()}
	if len(options.Plans) == 0 {
		rancher.HideCredentials(options.Getenv, run.vault)
		run.state = client.ReadAll(ctx)
	} else if run = prepare(ctx, options, false); len(run.problems) > 0 {
		return nil, joined(run.problems)
	}
	if run.state.ReadAt.IsZero() {
		run.state = client.Read(ctx, []rancher.Request{{Name: rancher.Settings}})
	}
	for _, name := range []string{rancher.Settings, rancher.Clusters} {
		if list, read := run.state.Lists[name]; read && list.Status != rancher.OK && list.Status != rancher.Partial {
			return nil, errors.New(run.vault.Display("cannot read " + name + ": " + list.Reason))
		}
	}
	return rancher.NewSnapshot(run.state, run.vault.Display), nil
}

func joined(problems []report.Problem) error {
	var errs []error
	for _, problem := range problems {
		errs = append(errs, errors.New(problem.String()))
	}
	return errors.Join(errs...)
}
