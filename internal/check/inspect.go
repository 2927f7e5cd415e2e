package check

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Documents returns what rules see for each plan: with whole, what conftest policies see.
func Documents(ctx context.Context, options Options, whole bool) (documents []json.RawMessage, err error) {
	r := newRun(options)
	r.keepWhole = whole
	if r.prepare(ctx); len(r.report.Errors) > 0 {
		return nil, r.problems()
	}
	encoder := policy.NewEncoder(r.vault)
	add := func(document json.RawMessage, failure error) {
		documents, err = append(documents, document), errors.Join(err, failure)
	}
	for _, s := range r.stacks {
		if whole {
			add(encoder.WholePlan(s.plan))
			continue
		}
		for _, part := range r.partsOf(s) {
			add(encoder.Document(part.input))
		}
	}
	return documents, err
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
