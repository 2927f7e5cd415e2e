//go:build live

package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/cattleguard/cattleguard/live/outcome"
	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/scenario"
)

// result is how a job ended.
type result struct {
	job
	// skipped says why it did not run, and err why it did not get to the end.
	skipped       string
	err           error
	disagreements scenario.Disagreements
	// report is that of the plan that was applied.
	report    scenario.Report
	recording recording.Recording
	folder    string
	took      time.Duration
}

const (
	agrees    = "agrees"
	disagrees = "DISAGREES"
	broken    = "BROKEN"
	skipped   = "skipped"
)

func (r result) verdict() string {
	switch {
	case r.skipped != "":
		return skipped
	case r.err != nil:
		return broken
	case len(r.disagreements) > 0:
		return disagrees
	}
	return agrees
}

func (r result) failed() bool { return r.err != nil || len(r.disagreements) > 0 }

func printTable(w io.Writer, results []result, versions recording.Versions, took time.Duration) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SCENARIO\tRUN\tRESULT\tTIME\tPREDICTED\tOBSERVED")
	totals := map[string]int{}
	for _, r := range results {
		totals[r.verdict()]++
		summary := r.skipped + "\t"
		if r.skipped == "" && r.err == nil {
			summary = predicted(r.report) + "\t" + observed(r.recording.Outcome)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.0fs\t%s\n", r.scenario.Name, r.variant, r.verdict(), r.took.Seconds(), summary)
	}
	table.Flush()
	for _, r := range results {
		if r.failed() {
			printFailure(w, r)
		}
	}
	fmt.Fprintf(w, "\nRancher %s, provider %s, %s, in %s\n", versions.Server, versions.Provider, versions.Terraform, took.Round(time.Second))
	fmt.Fprintf(w, "%d runs: %d agree, %d disagree, %d broken, %d skipped\n", len(results), totals[agrees], totals[disagrees], totals[broken], totals[skipped])
}

func printFailure(w io.Writer, r result) {
	fmt.Fprintf(w, "\n%s (%s)\n", r.job, r.folder)
	for _, disagreement := range r.disagreements {
		fmt.Fprintln(w, "  -", disagreement)
	}
	if r.err != nil {
		fmt.Fprintln(w, "  -", r.err)
	}
}

func predicted(report scenario.Report) string {
	var rules []string
	for _, finding := range report.Findings {
		if finding.Severity != "note" && !slices.Contains(rules, finding.Rule) {
			rules = append(rules, finding.Rule)
		}
	}
	return cmp.Or(strings.Join(rules, ", "), "no harm")
}

func observed(seen outcome.Outcome) string {
	var parts []string
	if seen.Refused() {
		parts = append(parts, "refused")
	}
	machines := seen.Machines()
	for _, tally := range []struct {
		count int
		label string
	}{
		{len(seen.Gone), "gone"}, {len(seen.Created), "created"}, {len(seen.Erased), "with fields erased"},
		{len(seen.Set), "with fields set"}, {len(seen.Stalled), "stalled"}, {len(seen.Pending), "still planned"},
		{len(seen.Releases), "given to Helm"}, {len(seen.Observed), "lines observed"},
		{machines.Added, "machines added"}, {machines.Removed, "machines removed"}, {machines.Rebuilt, "machines rebuilt"},
	} {
		if tally.count > 0 {
			parts = append(parts, fmt.Sprint(tally.count, " ", tally.label))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "no change")
}
