package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// JudgePrediction compares a report with the apply that followed, whatever the scenario expects of either.
func JudgePrediction(report Report, seen outcome.Outcome) (d Disagreements) {
	if len(seen.Releases) > 0 {
		for _, address := range slices.Sorted(maps.Keys(seen.Releases)) {
			d = append(d, judgeReleasePrediction(report, address, seen.Releases[address])...)
		}
		return d
	}
	d = judgeRefusal(report, "the plan", strings.Join(seen.Errors, "; "))
	// A refused apply stops part of the way, so the rest of the prediction is not put to the test.
	if seen.Refused() {
		return d
	}
	for _, finding := range report.Findings {
		if !leftItsMark(finding, seen) {
			d.addf("the server shows nothing that the apply %s, but the report has %s", finding.Effect, finding)
		}
	}
	for _, object := range seen.Gone {
		if !report.foreseesLoss(object) {
			d.addf("%s is gone, but the report neither lists its deletion nor says that anything is destroyed", object)
		}
	}
	if len(seen.Stalled) > 0 && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Severity == "error" }) {
		d.addf("the report has no error, but a cluster stalled: %v", seen.Stalled)
	}
	// Rancher leaves the machine deployments of a stalled cluster as they are.
	if predicted := report.machines(); len(seen.Stalled) == 0 && predicted != seen.Machines() {
		d.addf("the report predicts machines %+v, but the machine deployments give %+v", predicted, seen.Machines())
	}
	return d
}

func judgeRefusal(report Report, subject, errors string) (d Disagreements) {
	switch predicted := report.Predicts("refused"); {
	case errors != "" && !predicted:
		d.addf("the report predicts no refusal of %s, but the apply failed: %s", subject, errors)
	case predicted && errors == "":
		d.addf("the report predicts a refusal of %s, but the apply passed", subject)
	}
	return d
}

// leftItsMark is false if the server lacks the kind of change that the finding's effect takes.
func leftItsMark(f Finding, seen outcome.Outcome) bool {
	lost := len(seen.Gone)+len(seen.Erased) > 0
	edited := len(seen.Erased)+len(seen.Set) > 0
	switch f.Effect {
	case "destroys", "revokes":
		return f.Severity == "note" || lost || len(seen.Set[f.Address]) > 0
	case "breaks", "weakens", "grants":
		return lost || edited || len(seen.Created) > 0
	case "overwrites", "restarts":
		return edited
	case "shrinks":
		return seen.Machines().Removed > 0
	case "rebuilds":
		return seen.Machines().Rebuilt+seen.Machines().Removed > 0
	case "ignored":
		return slices.Contains(seen.Pending, f.Address) || storedToNoEffect(f.Address, seen)
	}
	return true
}

// storedToNoEffect is true where Rancher keeps a change that nothing acts on: one to a
// cluster that rebuilds no machine, a setting of a name that it did not have, or a registry that gets no copy.
func storedToNoEffect(address string, seen outcome.Outcome) bool {
	if strings.Contains(address, "rancher2_setting.") {
		return slices.Contains(seen.Created, address)
	}
	if strings.Contains(address, "rancher2_registry.") {
		return slices.Equal(seen.Created, []string{address})
	}
	return strings.Contains(address, "rancher2_cluster_v2.") && len(seen.Set[address]) > 0 && seen.Machines().Rebuilt == 0
}
