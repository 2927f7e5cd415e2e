package report

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// notReviewed stands where a finding has its rule. Nothing waives it or lets it pass.
var notReviewed = Rule{
	ID: "not-reviewed", Title: "The apply does more than was reviewed",
	Description: "The plan has an effect that the baseline report lacks, so nobody has approved it. " +
		"Have this plan reviewed, and give its report to --baseline.",
}

// HoldTo adds a blocking finding for whatever the run does that the reviewed report in file lacks.
func (r *Report) HoldTo(file string, stdin io.Reader) {
	baseline, err := loadFile(file, stdin)
	if err == nil {
		err = baseline.checkAsBaseline()
	}
	if err != nil {
		r.Errors = append(r.Errors, Problem{File: filepath.ToSlash(file), Message: "as a baseline: " + err.Error()})
	} else if found := r.beyond(baseline); len(found) > 0 {
		r.Findings, r.Rules = append(r.Findings, found...), append(r.Rules, notReviewed)
	}
	r.Finish()
}

func (r *Report) checkAsBaseline() error {
	switch {
	case len(r.Plans) == 0:
		return errors.New("its run could not check any plan, so nothing was reviewed")
	// Merging gives such a report an empty list of changes, but its plans no id.
	case r.Changes == nil || slices.ContainsFunc(r.Plans, func(p Plan) bool { return p.ID == "" }):
		return errors.New("this report is from the first release, and has no `changes` to compare with; check the reviewed plan again with this release")
	}
	return nil
}

// beyond tells each excess once: by its change where that shows it, else by its finding, else by its cluster.
func (r *Report) beyond(baseline *Report) (found []Finding) {
	reviewed, places, told := map[claim]bool{}, map[[2]string]*Location{}, map[[2]string]bool{}
	for _, change := range baseline.Changes {
		for _, c := range change.claims() {
			reviewed[c] = true
		}
	}
	hazards := r.hazards()
	for _, hazard := range hazards {
		places[[2]string{hazard.Stack, hazard.Address}] = hazard.Location
	}
	for _, change := range r.Changes {
		if lacking := slices.DeleteFunc(change.claims(), func(c claim) bool { return reviewed[c] }); len(lacking) > 0 {
			at := [2]string{change.Stack, change.Address}
			told[at], found = true, append(found, unreviewed(Subject{Stack: change.Stack, Address: change.Address, Location: places[at]}, lacking[0].effect, change.describe(lacking)))
		}
	}
	// A fingerprint holds the size of a loss, which the effect alone does not.
	seen := map[string]bool{}
	for _, hazard := range baseline.hazards() {
		seen[hazard.Fingerprint] = true
	}
	for _, hazard := range hazards {
		isNew := !seen[hazard.Fingerprint] && (len(hazard.Members) == 0 || slices.ContainsFunc(hazard.Members, func(s Subject) bool { return !seen[s.Fingerprint] }))
		if at := [2]string{hazard.Stack, hazard.Address}; isNew && !told[at] && hazard.Severity != Note && hazard.Message != "" {
			told[at], found = true, append(found, unreviewed(hazard.Subject, hazard.Effect, []string{hazard.Message}))
		}
	}
	if len(found) > 0 {
		return found
	}
	return r.clustersBeyond(baseline)
}

// hazards lists the findings, waived or not, and their members without a message.
func (r *Report) hazards() (all []Finding) {
	for _, finding := range r.Findings {
		if finding.Rule != notReviewed.ID {
			all = append(all, finding)
		}
		for _, member := range finding.Members {
			all = append(all, Finding{Subject: member})
		}
	}
	for _, waived := range r.Waived {
		if waived.Code == "" {
			all = append(all, Finding{Subject: waived.Subject, Severity: waived.Severity, Message: waived.Message})
		}
	}
	return all
}

// claim is one thing that a change does to one attribute. With no effect, that is not judged.
type claim struct {
	stack, address, action, attribute string
	effect                            Effect
	// grant says who gets what, which the address does not.
	grant string
}

func (c Change) claims() (claims []claim) {
	for _, outcome := range c.Effects {
		each := claim{stack: c.Stack, address: c.Address, action: c.Action, effect: outcome.Effect}
		if outcome.Effect == Grants {
			each.grant = outcome.Text
		}
		attributes := outcome.Attributes
		if len(attributes) == 0 {
			attributes = []string{Everything}
		}
		for _, each.attribute = range attributes {
			if outcome.Effect != None {
				claims = append(claims, each)
			}
		}
	}
	for _, attribute := range c.unclassed() {
		claims = append(claims, claim{stack: c.Stack, address: c.Address, action: c.Action, attribute: attribute})
	}
	return claims
}

func (c Change) describe(claims []claim) (lines []string) {
	for _, each := range claims {
		what := "the " + c.Action
		if each.attribute != Everything {
			what = each.attribute
		}
		line := what + ": not judged"
		for _, outcome := range c.Effects {
			if outcome.Effect == each.effect && (len(outcome.Attributes) == 0 || slices.Contains(outcome.Attributes, each.attribute)) {
				line = strings.TrimSpace(fmt.Sprintf("%s: %s. %s", what, each.effect, outcome.Text))
			}
		}
		lines = append(lines, line)
	}
	return distinct(lines)
}

func (r *Report) clustersBeyond(baseline *Report) (found []Finding) {
	reviewed := map[[2]string]Cluster{}
	for _, cluster := range baseline.Clusters {
		reviewed[[2]string{cluster.ID, cluster.Name}] = cluster
	}
	for _, now := range r.Clusters {
		then, known := reviewed[[2]string{now.ID, now.Name}]
		var lines []string
		if !known && now.Effect != None {
			lines = append(lines, fmt.Sprintf("cluster %s: %s. %s", now.Name, now.Effect, now.Text))
		}
		if a, b := now.Machines, then.Machines; a.Removed > b.Removed || a.Rebuilt > b.Rebuilt || a.Rebuilt+a.Restarted > b.Rebuilt+b.Restarted {
			lines = append(lines, fmt.Sprintf("machines of cluster %s: %s, where the review saw %s", now.Name, a, cmp.Or(b.String(), "none")))
		}
		if now.Version != nil && (then.Version == nil || *then.Version != *now.Version) {
			lines = append(lines, fmt.Sprintf("cluster %s goes from %s to %s", now.Name, now.Version.From, now.Version.To))
		}
		if len(lines) > 0 && len(r.Plans) > 0 {
			finding := unreviewed(Subject{Stack: r.Plans[0].Stack}, now.Effect, lines)
			finding.Clusters = []string{now.Name}
			found = append(found, finding)
		}
	}
	return found
}

func unreviewed(about Subject, effect Effect, evidence []string) Finding {
	about.Rule = notReviewed.ID
	about.Fingerprint = fmt.Sprintf("fp-%.8x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", about.Stack, about.Address, evidence)))
	return Finding{
		Subject: about, Severity: Error, Effect: effect, Evidence: evidence, Blocking: true, AlwaysBlocks: true, Cause: notReviewed.ID,
		Message: "The apply would do what the reviewed report did not show.",
		Fix:     "The code, the state or Rancher has changed since the review. Have this plan reviewed, and take its report as the baseline.",
	}
}
