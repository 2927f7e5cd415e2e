package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// judgeReleases compares what Helm did for each app with what it should have done.
func judgeReleases(seen, expected map[string]outcome.Release) (d Disagreements) {
	d.requireSame("releases", slices.Collect(maps.Keys(seen)), slices.Collect(maps.Keys(expected)))
	for _, address := range slices.Sorted(maps.Keys(seen)) {
		got, want := seen[address], expected[address]
		d.requireRefusal("Helm's run for "+address, got.Refused, want.Refused)
		d.requireSame("the objects of "+address, listed(got.Objects), listed(want.Objects))
	}
	return d
}

// judgeReleasePrediction compares what a report says of one app with what Helm did.
func judgeReleasePrediction(report Report, address string, seen outcome.Release) (d Disagreements) {
	report = report.about(address)
	if d = judgeRefusal(report, address, seen.Refused); seen.Refused != "" {
		return d
	}
	for _, finding := range report.Findings {
		if !leftItsMarkOnRelease(finding, seen) {
			d.addf("the server shows nothing that Helm %s, but the report has %s", finding.Effect, finding)
		}
	}
	change := report.change(address)
	predicted, done := listed(change.actions()), listed(seen.Objects)
	for _, action := range predicted {
		if !slices.Contains(done, action) {
			d.addf("%s: the report predicts %q, but Helm did %q", address, action, done)
		}
	}
	for _, action := range done {
		// A chart may generate a secret anew each time, which a report does not count as a change.
		excused := len(change.Unjudged) > 0 || strings.HasPrefix(action, outcome.Update+" Secret ")
		if !excused && !slices.Contains(predicted, action) {
			d.addf("%s: Helm did %q, but the report predicts %q", address, action, predicted)
		}
	}
	return d
}

func leftItsMarkOnRelease(f Finding, seen outcome.Release) bool {
	did := func(action string) bool { return slices.Contains(slices.Collect(maps.Values(seen.Objects)), action) }
	switch f.Effect {
	case "destroys":
		return did(outcome.Delete)
	case "breaks", "weakens":
		return len(seen.Objects) > 0
	case "grants":
		return did(outcome.Create)
	case "ignored":
		// A misspelt key can also take the place of the right one, and so delete what that made.
		return len(seen.Objects) == 0 || did(outcome.Delete)
	}
	return true
}

// listed gives sorted lines such as "restart Deployment shop/web".
func listed(actionsByObject map[string]string) (lines []string) {
	for object, action := range actionsByObject {
		lines = append(lines, action+" "+object)
	}
	slices.Sort(lines)
	return lines
}
