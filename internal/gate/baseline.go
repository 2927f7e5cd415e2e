package gate

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/report"
)

// CheckBaseline says why a report cannot show what was reviewed.
func CheckBaseline(baseline *report.Report) error {
	if len(baseline.Plans) == 0 {
		return errors.New("its run could not check any plan, so nothing was reviewed")
	}
	if len(unaccounted(baseline)) > 0 {
		return errors.New("this report has no `changes` to compare with, as in a report from an early release; check the reviewed plan again with this release")
	}
	return nil
}

// unaccounted lists the plans whose changes a report does not list. An early release gave plans no id.
func unaccounted(r *report.Report) (plans []report.Plan) {
	listed := map[string]int{}
	for _, change := range r.Changes {
		listed[change.Stack]++
	}
	for _, p := range r.Plans {
		if p.ID == "" || listed[p.Stack] < p.Changes {
			plans = append(plans, p)
		}
	}
	return plans
}

// Hold gives a blocking finding for whatever a run does that the reviewed report lacks, and a problem for each
// plan that cannot be compared. It tells each excess once: by its change, else by its finding, else by its cluster.
func Hold(run, baseline *report.Report) (found []report.Finding, problems []report.Problem) {
	for _, p := range unaccounted(run) {
		problems = append(problems, report.Problem{
			File: p.File, Message: "its report has no `changes` to hold to the baseline; check the plan again with this release",
		})
	}
	reviewed, hazards := newReview(run, baseline), hazardsOf(run)
	locations, told := map[place]*report.Location{}, map[place]bool{}
	for _, hazard := range hazards {
		locations[placeOf(hazard.Subject)] = hazard.Location
	}
	for _, change := range run.Changes {
		if lacking := reviewed.lacks(change); len(lacking) > 0 {
			at := place{change.Stack, change.Address}
			about := report.Subject{Stack: change.Stack, Address: change.Address, Location: locations[at]}
			told[at], found = true, append(found, unreviewed(about, lacking[0].effect, describe(change, lacking)))
		}
	}
	for _, hazard := range hazards {
		if at := placeOf(hazard.Subject); !told[at] && hazard.Severity != report.Note && !reviewed.hasHazard(hazard) {
			told[at], found = true, append(found, unreviewed(hazard.Subject, hazard.Effect, []string{hazard.Message}))
		}
	}
	if len(found) == 0 {
		found = reviewed.clustersBeyond(run)
	}
	return found, problems
}

// place is one resource.
type place struct{ stack, address string }

func placeOf(s report.Subject) place { return place{s.Stack, s.Address} }

// hazardsOf lists the findings, waived or not.
func hazardsOf(r *report.Report) []report.Finding {
	all := slices.DeleteFunc(slices.Clone(r.Findings), func(finding report.Finding) bool { return finding.Rule == report.NotReviewed.ID })
	for _, waived := range r.Waived {
		if waived.Code == "" {
			all = append(all, report.Finding{Subject: waived.Subject, Severity: waived.Severity, Message: waived.Message, Members: waived.Members})
		}
	}
	return all
}

func unreviewed(about report.Subject, effect report.Effect, evidence []string) report.Finding {
	about.Rule, about.Sealed = report.NotReviewed.ID, false
	about.Fingerprint = fmt.Sprintf("fp-%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", about.Stack, about.Address, evidence)))
	return report.Finding{
		Subject: about, Severity: report.Error, Effect: effect, Evidence: evidence, Blocking: true, AlwaysBlocks: true, Cause: report.NotReviewed.ID,
		Message: "The apply would do what the reviewed report did not show.",
		Fix:     "The code, the state or Rancher has changed since the review. Have this plan reviewed, and take its report as the baseline.",
	}
}
