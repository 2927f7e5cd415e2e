package e2e

import (
	"strings"
	"testing"
)

func TestATeamsRuleHasWhatBuiltInRulesHave(t *testing.T) {
	t.Parallel()
	r := withRecipeRule(t)
	r.run("rules", "--policy", "policy").exits(0).says("cluster-disconnected", "revision-in-use")
	r.run("explain", "--policy", "policy", "cluster-disconnected").exits(0).says("when nobody is watching")
	r.run("check", "--policy", "policy", "--unverified", "fail", "plan.json").exits(2).says("cluster-disconnected")

	r.connect()
	r.write(".cattleguard.yaml", "waivers:\n  - {rule: cluster-disconnected, reason: Lab}\n")
	_, got := r.check("--policy", "policy", "plan.json")
	equal(t, "outcome", outcome(got), "pass waived:cluster-disconnected")
}

func TestConftestPoliciesRunUnchanged(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", planOf("cluster-removed")).write(".cattleguard.yaml", "severities: {cluster-destroyed: off}")
	r.write("policy/old.rego", `package main
import data.helpers
deny[msg] {
	change := input.resource_changes[_]
	helpers.deletes(change)
	msg := sprintf("%s goes", [change.address])
}`).write("policy/lib/helpers.rego", `package helpers
deletes(change) { change.change.actions[_] == "delete" }`).write("policy/new.rego", `package main
warn contains $"made by {input.terraform_version} with {input.variables.rancher_token.value}"
violation_prior contains {"msg": "has state"} if input.prior_state.values.root_module.resources[0]
deny_excused contains "excused"
exception contains ["excused"]
`)
	got, parsed := r.check("--policy", "policy", "plan.json")
	got.exits(1).says("rancher2_cluster_v2.this goes", "made by 1.15.5 with (sensitive)", "has state")
	equal(t, "outcome", outcome(parsed), "fail error:main.deny error:main.violation_prior warning:main.warn")
}

func TestBrokenPoliciesExit2(t *testing.T) {
	t.Parallel()
	const header = "# METADATA\n# title: Mine\npackage cattleguard.rules.mine\n"
	for name, c := range map[string]struct{ text, says string }{
		"an empty folder":      {"", "holds no .rego policy"},
		"no rule":              {"package other\nx := 1", "holds no rule"},
		"bad syntax":           {"package main\ndeny contains", "policy/a.rego:2"},
		"no metadata":          {"package cattleguard.rules.mine\nfindings := set()", "needs a METADATA block"},
		"no findings":          {header + "finding := set()", "defines no findings"},
		"an undeclared lookup": {header + "findings contains 1 if input.live.users", `reads the lookup "users"`},
		"the library's name":   {"package cattleguard.lib.text\nx := 1", "reserved"},
		"a bad finding":        {header + `findings contains {"severity": "fatal", "message": "x"}`, "severity of error, warning or note"},
		"a builtin's error":    {"package main\ndeny contains \"x\" if to_number(input.terraform_version) > 1", "to_number"},
		"the network":          {"package main\ndeny contains \"x\" if http.send({})", "undefined function http.send"},
		"the environment":      {"package main\ndeny contains opa.runtime().env.HOME", "undefined function opa.runtime"},
		"files":                {"package main\ndeny contains \"x\" if json.verify_schema({})", "undefined function json.verify_schema"},
		"too much memory":      {"package main\ndeny contains \"x\" if count([sprintf(`%999999d`, [n]) | some n in numbers.range(1, 99999)]) == 0", "more memory than the limit"},
		"no end":               {"package main\nn := numbers.range(1, 99999)\ndeny contains \"x\" if n[_] + n[_] == 0", "not done after 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write("plan.json", planOf("cluster-moved")).write("policy/README", "")
			if c.text != "" {
				r.write("policy/a.rego", c.text)
			}
			timeout, isLate := strings.CutPrefix(c.says, "not done after ")
			if !isLate {
				timeout = "1m"
			}
			r.run("check", "--policy", "policy", "--policy-timeout", timeout, "plan.json").exits(2).says(c.says)
		})
	}
}

func TestAFailingRegoTestFails(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/a.rego", denyAll)
	r.run("test", "policy").exits(2).says("no tests found")
	r.write("policy/a_test.rego", "package main\ntest_yes if deny with input as {\"format_version\": 1}\ntest_no if count(deny) == 5\n")
	r.run("test", "policy").exits(1).says("FAIL main.test_no (policy/a_test.rego:3)", "1 passed, 1 failed")
}

func teamRule(trigger, condition string) string {
	return "# METADATA\n# title: Mine\n# custom:\n#   triggers:\n#     - " + trigger + `
package cattleguard.rules.mine

import data.cattleguard.lib.changes
import data.cattleguard.lib.live

findings contains {"severity": "error", "address": change.address, "message": $"{change.before.name} goes"} if {
	some change in changes.destroyed("rancher2_cluster_v2")
	` + condition + `
}`
}

func TestAMisspeltNameInARuleIsNamed(t *testing.T) {
	t.Parallel()
	const sound = "{types: [rancher2_cluster_v2], lookups: [clusters]}"
	for _, c := range []struct {
		trigger, condition, nearest string
		refused                     bool
	}{
		{"{types: [rancher2_cluster_v2], action: [delete]}", "true", "actions", true},
		{"{types: [rancher2_cluster_v2], lookups: [cluster]}", "true", "clusters", true},
		{sound, `live.items("clustres")`, "clusters", true},
		{sound, "input.chnages", "changes", true},
		{sound, "input.plan.errord", "errored", true},
		{"{types: [rancher2_clustr_v2]}", "true", "rancher2_cluster_v2", false},
		{"{types: [rancher2_cluster_v2], changed: [kubernetes_vrsion]}", "true", "kubernetes_version", false},
		{sound, `change.acton == "delete"`, "action", false},
		{sound, "change.before.lables.env", "labels.*", false},
		{sound, "some cluster in live.items(\"clusters\")\n\tcluster.conected", "connected", false},
	} {
		r := newRepository(t).write("plan.json", planOf("cluster-moved")).write("policy/a.rego", teamRule(c.trigger, c.condition))
		got := r.run("check", "--policy", "policy", "plan.json").says(`did you mean "` + c.nearest + `"`)
		equal(t, c.nearest+" is refused", got.code == 2, c.refused)
		lacks(t, got.stdout, "passed:")
	}
}

func TestATeamsTestsGoThroughTheTriggers(t *testing.T) {
	t.Parallel()
	const test = `package mine_test

import data.cattleguard.lib.fixture

given := fixture.plan([fixture.delete("rancher2_cluster_v2.a", {"name": "a"})], {"clusters": {"c": {}}, "users": {"u": {}}})

test_fires if count(data.cattleguard.rules.mine.findings) == 1 with input as given`
	for _, c := range []struct{ trigger, condition, says string }{
		{"{types: [rancher2_cluster_v2], lookups: [clusters]}", `live.items("clusters").c`, "1 passed, 0 failed"},
		{"{types: [rancher2_cluster_v2], actions: [update]}", "true", "no trigger of mine selects this input"},
		{"{types: [rancher2_cluster_v2]}", `input.live[lower("USERS")].items.u`, "only the lookups that its triggers list"},
		{"{types: [rancher2_cluster_v2], evidence: [clusters]}", `live.items("clusters").c`, "list that under lookups, not evidence"},
	} {
		newRepository(t).write("policy/a.rego", teamRule(c.trigger, c.condition)).write("policy/a_test.rego", test).run("test", "policy").says(c.says)
	}
}

func TestAFindingThatSaysNoLossIsWaivedByItsWords(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/a.rego", teamRule("{types: [rancher2_cluster_v2]}", "true"))
	named := func(name string) string {
		return madePlan(removal("rancher2_cluster_v2.a", object{"id": "a", "name": name}))
	}
	r.approve(named("lab"), "--policy", "policy")
	r.write("plan.json", named("prod")).run("check", "--policy", "policy", "plan.json").exits(1).says("prod goes", "does not say what a finding `loses`")
}
