package gate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
)

// claim is one thing that a change does to one attribute. With no effect, the attribute is not judged.
type claim struct {
	attribute string
	effect    report.Effect
	text      string
	// rule is set if a finding makes the claim.
	rule string
}

// claimsOf leaves out what does no harm, since that needs no review.
func claimsOf(change report.Change) []claim {
	return slices.DeleteFunc(allClaimsOf(change), func(c claim) bool { return c.effect == report.None })
}

func allClaimsOf(change report.Change) (claims []claim) {
	for _, outcome := range change.Effects {
		for _, attribute := range outcome.Attributes {
			claims = append(claims, claim{attribute, outcome.Effect, outcome.Text, outcome.Rule})
		}
		if len(outcome.Attributes) == 0 {
			claims = append(claims, claim{report.Everything, outcome.Effect, outcome.Text, outcome.Rule})
		}
	}
	for _, attribute := range change.Unjudged {
		claims = append(claims, claim{attribute: attribute})
	}
	return claims
}

// coversClaim compares facts. The effect says what a reviewer accepted, except for a grant and for what is not judged: there the values do.
func coversClaim(reviewed, change report.Change, c claim) bool {
	if reviewed.ID != change.ID {
		return false
	}
	hasEffect := slices.ContainsFunc(allClaimsOf(reviewed), func(then claim) bool { return then.effect == c.effect && then.attribute == c.attribute })
	switch c.effect {
	case "":
		return len(editsBeyond(reviewed, change, c.attribute)) == 0
	case report.Grants:
		return hasEffect && len(editsBeyond(reviewed, change, c.attribute)) == 0
	}
	// Whoever accepted an edit that was not judged has accepted that it restarts something.
	wasUnjudged := slices.ContainsFunc(reviewed.Unclassed(), func(attribute string) bool { return plan.Overlap(attribute, c.attribute) })
	return hasEffect || c.effect == report.Restarts && c.rule == "" && wasUnjudged && len(editsBeyond(reviewed, change, c.attribute)) == 0
}

// editsBeyond lists the change's edits of an attribute that the reviewed change did not make, to that value.
func editsBeyond(reviewed, change report.Change, attribute string) []report.Edit {
	// Leaving an attribute of a new object out can widen it, as with a token's cluster.
	if change.Action != string(plan.Update) && attribute == report.Everything && len(reviewed.Edits) > len(change.Edits) {
		reviewed, change = change, reviewed
	}
	return slices.DeleteFunc(slices.Clone(change.Edits), func(edit report.Edit) bool {
		return attribute != report.Everything && !plan.Overlap(edit.Attribute, attribute) || slices.ContainsFunc(reviewed.Edits, edit.SameResult)
	})
}

// coversClaimWithoutValues is for a report that lists no values. Its release classed many attributes
// otherwise, so any mention of the attribute counts, and findings are compared by their fingerprints.
func coversClaimWithoutValues(reviewed, change report.Change, c claim) bool {
	isUpdate, earlier := change.Action == string(plan.Update), allClaimsOf(reviewed)
	if !isUpdate && c.effect == report.Grants && strings.HasSuffix(change.Type, "_binding") {
		return slices.ContainsFunc(earlier, func(then claim) bool {
			return then.effect == "" || then.effect == report.Grants && namesGrant(then.text, change.Edits)
		})
	}
	return !isUpdate || c.attribute == report.Everything || slices.ContainsFunc(earlier, func(then claim) bool { return plan.Overlap(then.attribute, c.attribute) })
}

// grantParts are a binding's subject, role and scope. Each has the words with which such a report left it open.
var grantParts = []struct{ attributes, leftOpen []string }{
	{[]string{"user_id", "user_principal_id", "group_id", "group_principal_id"}, []string{"A user or a group", "a new user"}},
	{[]string{"role_template_id", "global_role_id"}, []string{"gets a role", "(new)"}},
	{[]string{"cluster_id", "project_id"}, []string{"gets a role"}},
}

// namesGrant looks for a binding's facts in a report's sentence about it, which is all that such a report has of them.
func namesGrant(sentence string, edits []report.Edit) bool {
	mentions := func(words string) bool {
		return words != "" && strings.Contains(" "+strings.TrimSuffix(sentence, ".")+" ", " "+words+" ")
	}
	for _, part := range grantParts {
		var names []string
		for _, edit := range edits {
			if slices.Contains(part.attributes, edit.Attribute) && !edit.Hidden {
				names = append(names, edit.After.Text(), edit.AfterName)
			}
		}
		if len(names) > 0 && !slices.ContainsFunc(append(names, part.leftOpen...), mentions) {
			return false
		}
	}
	return true
}

func describe(change report.Change, claims []claim) (lines []string) {
	for _, c := range claims {
		what, verdict := c.attribute, strings.TrimSpace(fmt.Sprintf("%s. %s", c.effect, c.text))
		if what == report.Everything {
			what = "the " + change.Action
		}
		switch {
		case c.effect != "":
		case slices.Contains(change.Unchecked, c.attribute):
			verdict = "not checked."
		default:
			verdict = "not judged."
		}
		if line := what + ": " + verdict + newValues(change, c.attribute); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// newValues says what an attribute is set to, or is empty if no report may show that.
func newValues(change report.Change, attribute string) string {
	const maxBytes = 200
	var values []string
	for _, edit := range change.Edits {
		if edit.Attribute == attribute && edit.After != "" {
			values = append(values, string(edit.After))
		}
	}
	if len(values) == 0 {
		return ""
	}
	return " It is set to " + report.Clip(strings.Join(values, ", "), maxBytes) + "."
}
