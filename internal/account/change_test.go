package account

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

const (
	app      = "rancher2_app_v2"
	cluster  = "rancher2_cluster_v2"
	project  = "rancher2_project"
	quantity = "rke_config.machine_pools.quantity"
	global   = "rke_config.machine_global_config."
	maxPods  = global + "kubelet-arg.max-pods"
)

// says is a built-in rule's answer. With no paths it judges the whole change.
func says(verdict engine.Verdict, paths ...string) engine.Answer {
	return engine.Answer{Rule: &rule.Rule{ID: "a-rule", Family: "test"}, Verdict: verdict, Scope: rule.Scope{Paths: paths, Whole: paths == nil}}
}

func finding(answer engine.Answer, severity report.Severity, effect report.Effect, attribute string) engine.Answer {
	answer.Findings = []engine.Finding{{Severity: severity, Effect: effect, Attribute: attribute, Message: "found"}}
	return answer
}

func byTeam(answer engine.Answer) engine.Answer {
	answer.Rule = &rule.Rule{ID: "ours"}
	return answer
}

func whole(resourceType string, action plan.Action, answers ...engine.Answer) Change {
	return Change{Type: resourceType, Action: action, Answers: answers}
}

func edited(resourceType, path string, before, after any, answers ...engine.Answer) Change {
	return Change{Type: resourceType, Action: plan.Update, Edits: []plan.Edit{{Path: path, Before: before, After: after}}, Answers: answers}
}

func created(resourceType, path string, value any) Change {
	return Change{Type: resourceType, Action: plan.Create, Edits: []plan.Edit{{Path: path, New: true, After: value}}}
}

func (c Change) and(path string) Change {
	c.Edits = append(c.Edits, plan.Edit{Path: path, After: "x"})
	return c
}

func (c Change) answered(answer engine.Answer) Change {
	c.Answers = append(c.Answers, answer)
	return c
}

func (c Change) overridden(path string, effect report.Effect) Change {
	c.Overrides = append(c.Overrides, engine.Override{Attribute: path, Row: attribute.Row{Effect: effect, Text: "overridden"}})
	return c
}

// brief writes an entry with the last step of each path.
func brief(entry Entry) string {
	last := func(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }
	var parts []string
	for _, outcome := range entry.Effects {
		for _, path := range outcome.Attributes {
			parts = append(parts, fmt.Sprintf("%s:%s", outcome.Effect, last(path)))
		}
	}
	for _, path := range entry.Unjudged {
		state := "unjudged"
		if slices.Contains(entry.Unchecked, path) {
			state = "unchecked"
		}
		parts = append(parts, state+":"+last(path))
	}
	return strings.Join(parts, " ")
}

func TestOf(t *testing.T) {
	tables, err := attribute.Load()
	if err != nil {
		t.Fatal(err)
	}
	safe, off, unverified, hazard := engine.Safe, engine.Off, engine.Unverified, engine.Hazard
	const credential, binding = "rancher2_cloud_credential", "rancher2_global_role_binding"
	for name, c := range map[string]struct {
		change Change
		want   string
	}{
		"a row whose rules answer safe":    {edited(cluster, quantity, 1.0, 2.0, says(safe, quantity), says(safe)), "none:quantity"},
		"a row with a rule that is off":    {edited(cluster, quantity, 2.0, 1.0, says(off, quantity), says(safe)), "unjudged:quantity"},
		"a row with an unverified rule":    {edited(cluster, quantity, 2.0, 1.0, says(unverified, quantity)), "unchecked:quantity"},
		"one rule off, another unverified": {edited(cluster, quantity, 2.0, 1.0, says(off), says(unverified)), "unjudged:quantity"},
		"a rule about a block":             {edited(cluster, quantity, 2.0, 1.0, says(off, "rke_config.machine_pools")), "unjudged:quantity"},
		"a rule about another attribute":   {edited(cluster, quantity, 1.0, 2.0, says(off, "labels")), "none:quantity"},
		"a restart that may be worse":      {edited(cluster, "kubernetes_version", "a", "b", says(unverified)), "restarts:kubernetes_version unchecked:kubernetes_version"},
		"an update with no edit":           {whole(cluster, plan.Update, says(unverified)), "unchecked:*"},
		"an attribute with no row":         {edited(cluster, global+"brand-new", nil, "x", says(safe)), "unjudged:brand-new"},

		"a finding in a row's place":          {edited(cluster, quantity, 2.0, 1.0, finding(says(hazard, quantity), report.Warning, report.Destroys, "rke_config.machine_pools")), "destroys:quantity"},
		"a finding beside a restart":          {edited(cluster, "kubernetes_version", "b", "a", finding(says(hazard), report.Error, "breaks", "kubernetes_version")), "breaks:kubernetes_version restarts:kubernetes_version"},
		"a finding about one of two":          {edited(cluster, quantity, 2.0, 1.0, finding(says(hazard, quantity), report.Warning, report.Destroys, "")).and("labels.a"), "destroys:quantity none:a"},
		"a finding judges its own key":        {edited(cluster, global+"brand-new", nil, "x", finding(says(hazard), report.Error, "breaks", global+"brand-new")), "breaks:brand-new"},
		"but not the keys beside it":          {edited(cluster, global+"brand-new", nil, "x", finding(says(hazard), report.Error, "breaks", "rke_config")), "breaks:brand-new unjudged:brand-new"},
		"a finding judges a flag with no row": {edited(cluster, global+"etcd-arg.new", nil, "x", finding(says(hazard), report.Error, "breaks", global+"etcd-arg.new")), "breaks:new restarts:new"},
		"a finding judges a first value":      {created(cluster, global+"etcd-arg.new", "x").answered(finding(says(hazard), report.Error, "breaks", global+"etcd-arg.new")), "breaks:*"},
		"but not all of some content":         {edited(cluster, global+"audit-policy-file", "a", "b", finding(says(hazard), report.Error, "breaks", global+"audit-policy-file")), "breaks:audit-policy-file restarts:audit-policy-file unjudged:audit-policy-file"},
		"and a note judges none":              {edited(cluster, global+"brand-new", nil, "x", finding(says(safe), report.Note, report.None, global+"brand-new")), "none:brand-new unjudged:brand-new"},

		"a deletion has no default":      {whole(app, plan.Delete, says(safe)), "unjudged:*"},
		"a deletion whose rule is off":   {whole(app, plan.Delete, says(off), says(safe)), "unjudged:*"},
		"a deletion that is found":       {whole(app, plan.Delete, finding(says(hazard), report.Error, report.Destroys, "")), "destroys:*"},
		"a deletion with a note":         {whole(project, plan.Delete, finding(says(safe), report.Note, report.None, "")), "none:*"},
		"a note from a partial check":    {whole(project, plan.Delete, finding(says(unverified), report.Note, report.None, "")), "none:* unchecked:*"},
		"a deletion with a row":          {whole(credential, plan.Delete, says(safe)), "none:*"},
		"that row, unverified":           {whole(credential, plan.Delete, says(unverified)), "unchecked:*"},
		"a replacement is a deletion":    {whole(project, plan.Replace, says(safe)), "unjudged:*"},
		"a grant whose rule is off":      {whole(binding, plan.Create, says(off)), "grants:* unjudged:*"},
		"a type with no table":           {whole("rancher2_brand_new", plan.Create, says(safe)), "unjudged:*"},
		"forgetting any type":            {whole("rancher2_brand_new", plan.Forget), "none:*"},
		"a team's note clears nothing":   {whole(app, plan.Delete, byTeam(finding(says(safe), report.Note, report.None, ""))), "none:* unjudged:*"},
		"a team's rule may be off":       {edited(project, "description", "a", "b", byTeam(says(off))), "none:description"},
		"a team's check that is missing": {edited(project, "description", "a", "b", byTeam(says(unverified))), "unchecked:description"},

		"Helm values":                 {edited(app, "values", "a", "b", says(safe)), "unjudged:values"},
		"Helm values with a finding":  {edited(app, "values", "a", "b", finding(says(hazard), report.Warning, "overwrites", "values")), "overwrites:values unjudged:values"},
		"a new app's values":          {created(app, "values", "a"), "none:* unjudged:values"},
		"a new cluster's flag":        {created(cluster, global+"kubelet-arg.anonymous-auth", "true"), "none:* unjudged:anonymous-auth"},
		"a new cluster's tuning":      {created(cluster, maxPods, "250"), "none:*"},
		"a flag with no row":          {edited(cluster, global+"kubelet-arg.anonymous-auth", nil, "true"), "restarts:anonymous-auth unjudged:anonymous-auth"},
		"a flag within its values":    {edited(cluster, maxPods, "110", "250"), "restarts:max-pods"},
		"a flag outside its values":   {edited(cluster, maxPods, nil, "many"), "restarts:max-pods unjudged:max-pods"},
		"a flag in the wrong sense":   {edited(cluster, maxPods, "250", "110"), "restarts:max-pods unjudged:max-pods"},
		"a flag that goes":            {edited(cluster, maxPods, "250", nil), "restarts:max-pods unjudged:max-pods"},
		"flags that cannot be parsed": {edited(cluster, global+"kubelet-arg", nil, plan.Unknown), "restarts:kubelet-arg unjudged:kubelet-arg"},

		"an override above a key":   {edited(cluster, maxPods, nil, "many").overridden(global+"kubelet-arg", report.None), "none:max-pods"},
		"the nearest override":      {edited(cluster, maxPods, "110", "250").overridden(maxPods, attribute.Unjudged).overridden("rke_config", report.None), "unjudged:max-pods"},
		"an override needs answers": {edited(cluster, maxPods, "110", "250", says(off)).overridden(maxPods, report.None), "unjudged:max-pods"},
	} {
		if got := brief(Of(c.change, tables)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
