package e2e

import "testing"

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
