package check

import (
	"context"
	"errors"

	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Documents returns what rules see for each plan: with whole, what conftest policies see.
func Documents(ctx context.Context, options Options, whole bool) ([]any, error) {
	r := newRun(options)
	r.keepWhole = whole
	if r.prepare(ctx); len(r.report.Errors) > 0 {
		return nil, r.problems()
	}
	encoder := policy.NewEncoder(r.vault)
	var documents []any
	for _, s := range r.stacks {
		if whole {
			documents = append(documents, encoder.WholePlan(s.plan))
			continue
		}
		for _, part := range r.partsOf(s) {
			documents = append(documents, encoder.Document(part.input))
		}
	}
	return documents, nil
}

// Snapshot reads live state for later runs: all of it or, given plans, what they need.
func Snapshot(ctx context.Context, options Options) (*rancher.Snapshot, error) {
	client, err := options.client()
	if err != nil {
		return nil, err
	}
	r := newRun(options)
	if len(options.Plans) == 0 {
		rancher.HideCredentials(r.Getenv, r.vault)
		r.state = client.ReadAll(ctx)
	} else if r.prepare(ctx); len(r.report.Errors) > 0 {
		return nil, r.problems()
	}
	if r.state.ReadAt.IsZero() {
		r.state = client.Read(ctx, []rancher.Request{{Name: rancher.Settings}})
	}
	for _, name := range []string{rancher.Settings, rancher.Clusters} {
		if list, read := r.state.Lists[name]; read && list.Status != rancher.OK && list.Status != rancher.Partial {
			return nil, errors.New(r.vault.Display("cannot read " + name + ": " + list.Reason))
		}
	}
	return rancher.NewSnapshot(r.state, r.vault.Display), nil
}

func (r *run) problems() error {
	var errs []error
	for _, problem := range r.report.Errors {
		errs = append(errs, errors.New(problem.String()))
	}
	return errors.Join(errs...)
}
