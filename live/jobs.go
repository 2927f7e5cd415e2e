//go:build live

package main

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/live/scenario"
)

// job is one run to make.
type job struct {
	scenario scenario.Scenario
	variant  scenario.Variant
}

func (j job) String() string { return j.scenario.Name + "." + string(j.variant) }

// selectJobs gives the runs of the scenarios that match any pattern, or of all.
func selectJobs(patterns []string) (jobs []job, err error) {
	scenarios, err := scenario.All(root)
	if err != nil {
		return nil, err
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(scenarios, func(s scenario.Scenario) bool { return matches(pattern, s) }) {
			return nil, fmt.Errorf("no scenario matches %q", pattern)
		}
	}
	for _, s := range scenarios {
		if len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, s) }) {
			for _, variant := range s.Variants() {
				jobs = append(jobs, job{s, variant})
			}
		}
	}
	return jobs, nil
}

func matches(pattern string, s scenario.Scenario) bool {
	matched, err := path.Match(pattern, s.Name)
	return matched && err == nil
}

// runAll makes the runs that can share the server, and then the others one by one.
func (l *lab) runAll(ctx context.Context, jobs []job) []result {
	results := make([]result, len(jobs))
	runThose := func(alone bool, atOnce int) {
		var group errgroup.Group
		group.SetLimit(atOnce)
		for i, j := range jobs {
			if j.scenario.Alone == alone {
				group.Go(func() error {
					results[i] = l.run(ctx, j)
					fmt.Fprintf(os.Stderr, "%s: %s\n", j, results[i].verdict())
					return nil
				})
			}
		}
		_ = group.Wait()
	}
	runThose(false, l.parallel)
	runThose(true, 1)
	return results
}
