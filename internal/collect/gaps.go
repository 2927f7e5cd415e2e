package collect

import (
	"cmp"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// addGaps returns, for each change, the rules whose unverified check on it stands and is not advisory.
func (w *world) addGaps(results []engine.Result, entries []*entry) map[rule.Ref][]string {
	failed, superseded, covered := map[ruleAt]bool{}, supersededBy(entries), coveredFormerly(entries)
	for _, e := range entries {
		failed[e.at()] = failed[e.at()] || e.standsAsError()
	}
	unchecked := map[rule.Ref][]string{}
	for _, result := range results {
		r, reported := result.Task.Rule, map[rule.Ref]bool{}
		advisory, binding := splitGaps(result.Gaps)
		for _, gap := range append(binding, advisory...) {
			at := ruleAt{r.ID, gap.Ref}
			// Once a check has found an error, seeing more of the server cannot change its answer.
			settled := failed[at] && (gap.Advisory || gap.Code == string(rancher.Offline) || gap.Code == string(rancher.Partial))
			if settled || reported[gap.Ref] || superseded[at] != nil || covered[at] != nil {
				continue
			}
			reported[gap.Ref] = true
			if w.addGap(r, gap) && !gap.Advisory {
				unchecked[gap.Ref] = append(unchecked[gap.Ref], r.ID)
			}
		}
	}
	return unchecked
}

func splitGaps(gaps []rule.Gap) (advisory, binding []rule.Gap) {
	for _, gap := range gaps {
		if gap.Advisory {
			advisory = append(advisory, gap)
		} else {
			binding = append(binding, gap)
		}
	}
	return advisory, binding
}

// addGap returns false if the check is waived.
func (w *world) addGap(r *rule.Rule, gap rule.Gap) bool {
	w.mention(r)
	code := w.Vault.Display(cmp.Or(gap.Code, "unknown"))
	facts := []any{"unverified", code}
	about := w.subject(r, engine.Finding{Ref: gap.Ref, Loses: facts})
	check := report.Unverified{Subject: about.Subject, Code: code, Reason: w.Vault.Display(gap.Reason), Lookup: gap.Lookup, Advisory: gap.Advisory}
	if w.waive(about, report.Waived{Code: code, Message: "Not checked: " + check.Reason}) != nil {
		return false
	}
	w.Report.Unverified = append(w.Report.Unverified, check)
	return true
}
