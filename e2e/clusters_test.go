package e2e

import (
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

// shrinking is a plan that takes a cluster's workers from four to two, which is a warning.
func shrinking(name, env, newEnv string) made {
	before := cluster(name)
	before["labels"] = object{"env": env}
	edits := rkeConfig(object{"machine_pools": []object{pool("control", 3, name+"-control", "etcd", "control_plane"), pool("work", 2, name+"-work", "worker")}})
	edits["labels"] = object{"env": newEnv}
	return edit("rancher2_cluster_v2."+name, before, edits)
}

func TestSettingsByCluster(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		entries string
		change  made
		exit    int
	}{
		"a severity by name":      {"{name: prod-*, severities: {machines-removed: error}}", shrinking("prod-eu", "a", "a"), 1},
		"another name":            {"{name: prod-*, severities: {machines-removed: error}}", shrinking("lab", "a", "a"), 0},
		"fail-on by label":        {"{labels: {env: prod}, fail-on: warning}", shrinking("eu", "prod", "prod"), 1},
		"another label":           {"{labels: {env: prod}, fail-on: warning}", shrinking("eu", "lab", "lab"), 0},
		"relabelled out of it":    {"{labels: {env: prod}, fail-on: warning}", shrinking("eu", "prod", "lab"), 1},
		"relabelled into it":      {"{labels: {env: prod}, fail-on: warning}", shrinking("eu", "lab", "prod"), 1},
		"name and label":          {"{name: us, labels: {env: prod}, fail-on: warning}", shrinking("eu", "prod", "prod"), 0},
		"the strictest of two":    {"{name: eu, fail-on: never}, {name: '*', fail-on: warning}", shrinking("eu", "a", "a"), 1},
		"an error that may pass":  {"{name: lab, fail-on: never}", removal("rancher2_cluster_v2.lab", cluster("lab")), 0},
		"an error that may not":   {"{name: lab, fail-on: never}", removal("rancher2_cluster_v2.eu", cluster("eu")), 1},
		"a severity that is less": {"{name: lab, severities: {cluster-destroyed: warning}}", removal("rancher2_cluster_v2.lab", cluster("lab")), 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).write(".cattleguard.yaml", "clusters: ["+c.entries+"]").write("plan.json", madePlan(c.change))
			r.run("check", "--output", "json=report.json", "plan.json").exits(c.exit).lacks("cannot tell whether")
			r.run("report", "report.json").exits(c.exit)
			r.run("report", "--fail-on", "error", "report.json").exits(c.exit)
		})
	}
}

// clusterRule warns of one thing that hits the clusters c-1 and c-2.
const clusterRule = `# METADATA
# title: Two clusters are hit
# description: For the test.
# custom:
#   triggers: [{types: [rancher2_setting]}]
package cattleguard.rules["two-hit"]

findings contains {
	"severity": "warning", "address": "rancher2_setting.a", "message": "Both are hit.", "loses": [],
	"clusters": [{"id": "c-1", "name": "c-1"}, {"id": "c-2", "name": "c-2"}],
}
`

func TestAFindingTakesTheStrictestOfItsLiveClusters(t *testing.T) {
	t.Parallel()
	j := newJob(t)
	j.rancher = ranchertest.Start(t, ranchertest.Minimal().Add("/v3/clusters",
		`{"id": "c-1", "name": "eu", "labels": {"env": "prod"}}`, `{"id": "c-2", "name": "lab", "labels": {"env": "lab"}}`))
	j.write("policy/two.rego", clusterRule).write("envs/a/plan.json", madePlan(edit("rancher2_setting.a", object{"id": "a", "name": "a"}, object{"value": "b"})))
	for _, c := range []struct {
		entries, failOn string
		live, offline   int
	}{
		{"{labels: {env: prod}, fail-on: warning}, {name: lab, fail-on: never}", "error", 1, 1},
		{"{labels: {env: staging}, severities: {two-hit: error}}", "error", 0, 1},
		{"{name: lab, fail-on: never}", "warning", 1, 1},
		{"{labels: {env: '*'}, fail-on: never}", "warning", 0, 1},
	} {
		j.base = j.write(".cattleguard.yaml", "clusters: ["+c.entries+"]").commit()
		inputs := with{"policies": "policy", "fail-on": c.failOn, "unverified": "warn"}
		j.push().action(inputs).exits(c.live).lacks("cannot tell whether")
		inputs["offline"] = "true"
		j.action(inputs).exits(c.offline).says("cannot tell whether this entry matches")
	}
}

func TestAPullRequestCannotEaseItsClusters(t *testing.T) {
	t.Parallel()
	j := blockedJob(t)
	j.write(".cattleguard.yaml", "clusters: [{name: '*', fail-on: never}]")
	j.push().action(nil).exits(1).says("once merged")
	j.base = j.github.head
	j.push().action(nil).exits(0)
	contains(t, j.comment(), "would block", "own severity or fail-on, set at .cattleguard.yaml:1")
}
