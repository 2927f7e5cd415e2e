//go:build live

package main

import (
	"cmp"
	"slices"

	"github.com/cattleguard/cattleguard/live/recording"
)

// saveRecordings replaces the recordings of the runs that agreed, and drops those of runs that no scenario has any more.
func saveRecordings(results []result, standIns map[string]string) error {
	jobs, err := selectJobs(nil)
	if err != nil {
		return err
	}
	earlier, err := recording.Load(root)
	if err != nil {
		return err
	}
	var recordings []recording.Recording
	for _, r := range results {
		if r.verdict() == agrees {
			scrubbed, err := r.recording.Scrubbed(standIns)
			if err != nil {
				return err
			}
			recordings = append(recordings, scrubbed)
		}
	}
	for _, old := range earlier {
		current := slices.ContainsFunc(jobs, func(j job) bool { return j.scenario.Name == old.Scenario && j.variant == old.Variant })
		if current && !slices.ContainsFunc(recordings, func(r recording.Recording) bool { return byRun(r, old) == 0 }) {
			recordings = append(recordings, old)
		}
	}
	slices.SortFunc(recordings, byRun)
	return recording.Save(root, recordings)
}

func byRun(a, b recording.Recording) int {
	return cmp.Or(cmp.Compare(a.Scenario, b.Scenario), cmp.Compare(a.Variant, b.Variant))
}
