package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/report"
)

const persistenceRule = `# METADATA
# title: Persistence stays on
# custom:
#   triggers: [{types: [rancher2_app_v2], changed: [values.persistence.enabled]}]
package cattleguard.rules.persistence

findings contains {"severity": "error", "address": change.address, "message": $"off, with {values.image.tag} and {values.license}"} if {
	some change in input.selected
	values := yaml.unmarshal(change.after.values)
	values.persistence.enabled == false
}`

const manifestPolicy = `package main

deny contains sprintf("%s has %s", [each.metadata.name, each.stringData.host]) if {
	some text in split(input.resource_changes[_].change.after.rke_config[0].additional_manifest, "---\n")
	each := yaml.unmarshal(text)
}`

func valuesEdit(before, after string) made {
	return edit("rancher2_app_v2.db", app(before), object{"values": after})
}

func TestATeamsRuleReadsHelmValuesWithoutTheirSecrets(t *testing.T) {
	t.Parallel()
	change := valuesEdit("license: CANARY-1", "{persistence: {enabled: false}, image: {tag: v2}, license: CANARY-2}")
	r := newRepository(t).write("policy/rule.rego", persistenceRule).write("plan.json", madePlan(change))
	r.run("check", "--offline", "--policy", "policy", "plan.json").exits(1).says("off, with v2 and (sensitive)")

	r.write("plan.json", madePlan(change.masked("after_sensitive", object{"values": true})))
	r.run("check", "--offline", "--policy", "policy", "plan.json").says("values changes and is marked sensitive").lacks("v2 and")
}

func TestInputPrintsValuesThatHoldNoSecretAsARuleGetsThem(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/rule.rego", persistenceRule).write("plan.json", madePlan(valuesEdit("replicas: 2\n", "replicas: 3\n")))
	r.run("input", "--offline", "--policy", "policy", "plan.json").says(`replicas: 2\n`, `replicas: 3\n`)
	r.run("input", "--offline", "--conftest", "plan.json").says(`replicas: 2\n`, `replicas: 3\n`)
}

func TestAConftestPolicyReadsAManifestWithoutASecretsData(t *testing.T) {
	t.Parallel()
	manifest := "kind: Namespace\n---\n{kind: Secret, metadata: {name: login}, stringData: {host: CANARY}}"
	r := newRepository(t).write("policy/main.rego", manifestPolicy).
		write("plan.json", madePlan(creation("rancher2_cluster_v2.eu", configured("eu", object{"additional_manifest": manifest}))))
	r.run("check", "--offline", "--policy", "policy", "plan.json").exits(1).says("login has (sensitive)")
}

func TestATestShowsARuleWhatACheckShowsIt(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/rule.rego", persistenceRule).write("policy/main.rego", manifestPolicy).write("policy/rule_test.rego", `package tests
import data.cattleguard.lib.fixture

test_rule if {
	after := {"values": "{persistence: {enabled: false}, image: {tag: v2}, license: abc}"}
	given := fixture.plan([fixture.update("rancher2_app_v2.db", {"values": "{}"}, after)], {})
	fixture.expect(data.cattleguard.rules.persistence.findings, [["error", "with v2 and (sensitive:"]]) with input as given
}

test_conftest if {
	after := {"rke_config": [{"additional_manifest": "{metadata: {name: login}, stringData: {host: abc}}"}]}
	some message in data.main.deny with input as {"resource_changes": [{"type": "rancher2_cluster_v2", "change": {"after": after}}]}
	startswith(message, "login has (sensitive:")
}`)
	r.run("test", "policy").exits(0).says("2 passed")
}

func TestATeamsRuleKnowsAPasswordsLength(t *testing.T) {
	t.Parallel()
	user := creation("rancher2_user.bob", object{"username": "bob", "password": "CANARY-123456"}).masked("after_sensitive", object{"password": true})
	r := newRepository(t).write("plan.json", madePlan(user)).write("policy/rule.rego", `# METADATA
# title: Long passwords
package cattleguard.rules.long

findings contains {"severity": "error", "message": "too short"} if input.changes.rancher2_user[_].password_length == 13`)
	r.run("check", "--offline", "--policy", "policy", "plan.json").exits(1).says("too short")
}

func TestAPolicyThatLooksAtAHiddenStringDoesNotPassInSilence(t *testing.T) {
	t.Parallel()
	isBlind := map[string]bool{
		`values.license == "free"`:                      true,
		`not values.license != "free"`:                  true,
		`is_free(values.license)`:                       true,
		`values.license in {"free", "trial"}`:           true,
		`{"free"}[values.license]`:                      true,
		`"--debug" in values.args`:                      true,
		`startswith(values.license, "free")`:            true,
		`contains(text, "--debug")`:                     true,
		`yaml.unmarshal(marked).replicas == 1`:          true,
		`values.image.tag == "latest"`:                  false,
		`values.license in {"", null}`:                  false,
		`values.license == values.args[0]`:              false,
		`not startswith(values.license, "(sensitive:")`: false,
		`walk(values, [_, true])`:                       false,
		`sprintf("%s", [values.license]) == ""`:         false,
	}
	policy, conditions := "package main\n"+
		"text := input.resource_changes[0].change.after.values\nmarked := input.resource_changes[1].change.after.values\n"+
		"values := yaml.unmarshal(text)\nis_free(license) if license == \"free\"\n", slices.Sorted(maps.Keys(isBlind))
	for i, condition := range conditions {
		policy += fmt.Sprintf("deny_%d contains \"found\" if { %s }\n", i, condition)
	}
	marked := edit("rancher2_app_v2.other", app("replicas: 2"), object{"values": "replicas: 1"}).masked("after_sensitive", object{"values": true})
	r := newRepository(t).write("policy/main.rego", policy).
		write("plan.json", madePlan(valuesEdit("{}", "{license: CANARY-1, args: [CANARY-2], image: {tag: v2}}"), marked))
	_, got := r.check("--offline", "--policy", "policy", "plan.json")
	for i, condition := range conditions {
		isListed := slices.ContainsFunc(got.Unverified, func(check report.Unverified) bool {
			return check.Rule == fmt.Sprintf("main.deny_%d", i) && check.Advisory && strings.Contains(check.Reason, "policy/main.rego:")
		})
		equal(t, condition, isListed, isBlind[condition])
	}
}
