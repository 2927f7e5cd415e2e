//go:build live

package main

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/cattleguard/cattleguard/live/outcome"
	"github.com/cattleguard/cattleguard/live/scenario"
	"github.com/cattleguard/cattleguard/live/workdir"
)

// Rancher's controllers act after the apply has returned. The server counts as settled once it has
// been still for quietPeriod; while it is not as the scenario expects, it is given up to patience.
const (
	quietPeriod  = 2 * time.Second
	patience     = 30 * time.Second
	pollInterval = 500 * time.Millisecond
)

// applyAndObserve applies the saved plan, and reads from the server what that did.
func (r *run) applyAndObserve(ctx context.Context, expected scenario.ExpectedOutcome) (seen outcome.Outcome, err error) {
	if err := r.watch(r.watched); err != nil {
		return seen, err
	}
	before, err := r.lab.server.Observe(ctx, r.watched)
	if err != nil {
		return seen, err
	}
	refusals, err := r.apply(ctx, workdir.PlanFile)
	if err := errors.Join(err, r.watch(r.watched)); err != nil {
		return seen, err
	}
	var pending []string
	if len(expected.Pending) > 0 || r.report.Predicts("ignored") {
		if pending, err = r.pending(ctx); err != nil {
			return seen, err
		}
	}
	if err := r.lab.server.WakeClusters(ctx, r.watched); err != nil {
		return seen, err
	}
	applied, lastChange := time.Now(), time.Now()
	for {
		after, err := r.lab.server.Observe(ctx, r.watched)
		if err != nil {
			return seen, err
		}
		now := outcome.Between(before, after)
		now.Errors, now.Pending = refusals, pending
		if !reflect.DeepEqual(now, seen) {
			seen, lastChange = now, time.Now()
		}
		if time.Since(applied) > patience || time.Since(lastChange) > quietPeriod && len(expected.JudgeServer(seen)) == 0 {
			seen.Observed, err = r.printedBy(ctx, "observe.sh")
			return seen, err
		}
		time.Sleep(pollInterval)
	}
}
