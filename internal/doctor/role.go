package doctor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// aboutRole keeps what the shipped role should grant apart from what it leaves out on purpose.
func aboutRole(survey *rancher.Survey, rules []*rule.Rule) (remarks []remark) {
	usual := where(survey.Rights, func(right rancher.Right) bool { return !right.Lookup.AdminOnly && !isBundled(right) })
	if denied := withStatus(usual, rancher.Forbidden); len(denied) > 0 {
		remarks = append(remarks, aboutMissingRights(denied, survey, rules))
	} else if len(withStatus(usual, rancher.OK)) == len(usual) {
		remarks = append(remarks, remark{message: fmt.Sprintf(
			"The token may read all that the read-only role grants, in Rancher and in %s.", report.Plural(len(survey.Connected), "connected cluster"))})
	}

	secrets := where(survey.Rights, func(right rancher.Right) bool { return right.Lookup.AdminOnly })
	if denied := withStatus(secrets, rancher.Forbidden); len(denied) > 0 {
		remarks = append(remarks, remark{
			grade:   note,
			message: fmt.Sprintf("The read-only role leaves out %s on purpose, since they can hold secrets.", listed(lookupsOf(denied))),
			details: losses(rules, denied),
		})
	}
	if granted := withStatus(secrets, rancher.OK); len(granted) > 0 {
		remarks = append(remarks, remark{grade: note, message: fmt.Sprintf(
			"The token may also read %s, which the read-only role may not. For pull requests, a token of that role is safer.", listed(lookupsOf(granted)))})
	}
	if denied := withStatus(where(survey.Rights, isBundled), rancher.Forbidden); len(denied) > 0 {
		remarks = append(remarks, remark{grade: note, message: fmt.Sprintf(
			"In %s, the token may not read the charts that RKE2 bundles, so a change to chart_values is judged by its keys alone. "+
				"That right is optional, since those charts can hold secrets. To grant it, set bundled_charts = true in deploy/terraform, "+
				"or follow deploy/rancher-role-bundled-charts.yaml.", placeOf(denied, survey))})
	}
	return remarks
}

func isBundled(right rancher.Right) bool { return right.Lookup.Name == rancher.BundledCharts }

func aboutMissingRights(denied []rancher.Right, survey *rancher.Survey, rules []*rule.Rule) remark {
	fix := "Give the token's user the role of this release. If deploy/terraform made the user, apply this release's version of that module. " +
		"Otherwise the user needs the global permissions User-Base and cattleguard. To make or update the role cattleguard, run this against Rancher's local cluster:"
	if !slices.ContainsFunc(denied, func(right rancher.Right) bool { return right.Cluster == "" }) {
		fix = "If the role is new, try again in a minute: Rancher needs time to pass a role on to the clusters. " + fix
	}
	return remark{
		grade: toFix, message: fmt.Sprintf("The token may not read %s that the read-only role grants.", report.Plural(len(lookupsOf(denied)), "list")),
		details: append(byPlace(denied, survey), losses(rules, denied)...),
		fix:     fix, command: "kubectl apply -f deploy/rancher-role.yaml",
	}
}

// byPlace names the lookups, with one line for all those that are missing in the same places.
func byPlace(rights []rancher.Right, survey *rancher.Survey) (lines []string) {
	lookups := map[string][]string{}
	for _, name := range lookupsOf(rights) {
		place := placeOf(where(rights, func(right rancher.Right) bool { return right.Lookup.Name == name }), survey)
		lookups[place] = append(lookups[place], name)
	}
	for _, place := range slices.Sorted(maps.Keys(lookups)) {
		lines = append(lines, fmt.Sprintf("In %s: %s.", place, listed(lookups[place])))
	}
	return lines
}

// placeOf takes the rights of one lookup.
func placeOf(rights []rancher.Right, survey *rancher.Survey) string {
	clusters := distinct(rights, func(right rancher.Right) string { return right.Cluster })
	switch {
	case clusters[0] == "":
		return "Rancher itself"
	case len(clusters) == 1:
		return "the cluster " + clusters[0]
	case len(clusters) == len(survey.Connected):
		return "every connected cluster"
	}
	return "the clusters " + firstFew(clusters)
}

// losses says which rules do without the denied lists, and what that means for a run.
func losses(rules []*rule.Rule, denied []rancher.Right) (lines []string) {
	lookups, ids := lookupsOf(denied), map[rule.Loss][]string{}
	for _, each := range rules {
		loss := each.Without(lookups)
		ids[loss] = append(ids[loss], each.ID)
	}
	for _, kind := range []struct {
		loss rule.Loss
		lead string
	}{
		{rule.BlockingGap, "For a change that needs those lists, these checks are unverified, which blocks the plan"},
		{rule.AdvisoryGap, "For a change that needs those lists, these checks are only advisory, and do not block"},
		{rule.LessDetail, "These checks are made with less detail"},
	} {
		if len(ids[kind.loss]) > 0 {
			lines = append(lines, kind.lead+": "+listed(ids[kind.loss])+".")
		}
	}
	if slices.Contains(lookups, rancher.ChartObjects) {
		lines = append(lines, "When a chart makes an object that exists already, Helm may refuse it. That is found less often without "+rancher.ChartObjects+".")
	}
	return lines
}

// aboutUntested says where the role could not be tried, so that silence is not taken for a pass.
func aboutUntested(survey *rancher.Survey) (remarks []remark) {
	if slices.Contains(lookupsOf(withStatus(survey.Rights, rancher.Forbidden)), rancher.Clusters) {
		remarks = append(remarks, remark{grade: note, message: fmt.Sprintf(
			"The token sees %s, and was not tried in any others.", report.Plural(len(survey.Connected)+len(survey.Disconnected), "cluster"))})
	}
	if len(survey.Disconnected) > 0 {
		remarks = append(remarks, remark{grade: note, message: fmt.Sprintf(
			"The token was not tried in clusters that are not connected to Rancher: %s. Checks inside them are unverified until they connect.", firstFew(slices.Sorted(slices.Values(survey.Disconnected))))})
	}
	unanswered := where(survey.Rights, func(right rancher.Right) bool { return right.Status != rancher.OK && right.Status != rancher.Forbidden })
	for _, reason := range distinct(unanswered, func(right rancher.Right) string { return right.Reason }) {
		remarks = append(remarks, remark{
			grade: failed, message: "Some lists could not be tried: " + reason + ".",
			details: byPlace(where(unanswered, func(right rancher.Right) bool { return right.Reason == reason }), survey),
		})
	}
	return remarks
}

func where(rights []rancher.Right, wanted func(rancher.Right) bool) []rancher.Right {
	return slices.DeleteFunc(slices.Clone(rights), func(right rancher.Right) bool { return !wanted(right) })
}

func withStatus(rights []rancher.Right, status rancher.Status) []rancher.Right {
	return where(rights, func(right rancher.Right) bool { return right.Status == status })
}

func lookupsOf(rights []rancher.Right) []string {
	return distinct(rights, func(right rancher.Right) string { return right.Lookup.Name })
}

// distinct gives the sorted values of one field.
func distinct(rights []rancher.Right, field func(rancher.Right) string) []string {
	values := map[string]bool{}
	for _, right := range rights {
		values[field(right)] = true
	}
	return slices.Sorted(maps.Keys(values))
}
