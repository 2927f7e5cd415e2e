package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

func creation(address string, after object) made {
	return change(address, []string{"create"}, nil, after)
}

func TestNoHazardTurnsGreenWithItsRuleOff(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	for _, entry := range must(os.ReadDir("../testdata/cases")) {
		r.stack("envs/"+entry.Name(), entry.Name())
	}
	r.connect()
	_, on := r.check("envs")
	severities, hazards := object{}, map[[2]string]string{}
	for _, finding := range on.Findings {
		if finding.Severity != report.Note && !finding.AlwaysBlocks {
			severities[finding.Rule], hazards[[2]string{finding.Stack, finding.Address}] = "off", finding.Rule
		}
	}
	_, off := r.write(".cattleguard.yaml", string(must(json.Marshal(object{"severities": severities})))).check("envs")
	compared := 0
	for _, c := range off.Changes {
		if id, isHazard := hazards[[2]string{c.Stack, c.Address}]; isHazard {
			compared++
			contains(t, strings.Join(c.Reasons, " "), "The rule "+id+" is off.")
		}
	}
	equal(t, "enough hazards", compared > 10, true)
}

func TestADeletionWithItsRuleOffSaysWhyItIsNotJudged(t *testing.T) {
	t.Parallel()
	app := object{"id": "c-1.shop/db", "cluster_id": "c-1", "namespace": "shop", "name": "db"}
	r := newRepository(t).write("plan.json", madePlan(removal("rancher2_app_v2.db", app))).write(".cattleguard.yaml", "severities: {app-uninstalled: off}")
	r.run("check", "plan.json").exits(0).says("passed, with gaps", "deleted. The rule app-uninstalled is off.").lacks("Nothing that runs")
	r.run("check", "--strict", "plan.json").exits(2)
}

func TestAServerThatFailsNeverTurnsABlockIntoAPass(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	imported := object{"id": "local", "name": "local", "labels": object{"env": "prod"}}
	r.write("plan.json", madePlan(edit("rancher2_cluster.a", imported, object{"labels": object{"env": "lab"}})))
	server := r.connect()
	server.Override("/v1/fleet.cattle.io.gitrepos", ranchertest.Answer(403, "{}"))
	r.run("check", "plan.json").exits(0).says("advisory", "fleet-target-lost")
	server.Override("/v1/fleet.cattle.io.gitrepos", ranchertest.Answer(500, "{}"))
	r.run("check", "plan.json").exits(2).says("fleet-target-lost").lacks("advisory")
}

func TestATeamsRuleKeepsItsIDWhenABuiltInRuleTakesIt(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(removal("rancher2_cluster_v2.eu", cluster("eu")))).write("policy/ours.rego", `# METADATA
# title: Ours
package cattleguard.rules["cluster-destroyed"]

findings contains {"severity": "error", "address": change.address, "message": "Ask us first.", "loses": 1} if some change in input.changes.rancher2_cluster_v2
`)
	printed, got := r.check("--policy", "policy", "plan.json")
	printed.exits(1).says("Ask us first.", "Destroys cluster eu", report.RuleIDTaken)
	equal(t, "outcome", outcome(got), "fail error:cattleguard.cluster-destroyed error:cluster-destroyed")

	_, got = r.write(".cattleguard.yaml", "waivers: [{rule: cluster-destroyed, reason: ours}]").check("--policy", "policy", "plan.json")
	equal(t, "with the team's waiver", outcome(got), "fail error:cattleguard.cluster-destroyed waived:cluster-destroyed")
	r.write(".cattleguard.yaml", "waivers: [{rule: cluster-destroyed, reason: ours}]\n"+got.Findings[0].Waiver).run("check", "--policy", "policy", "plan.json").exits(0)
}

func TestAFingerprintTellsNothingOfAMarkedValue(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		with func(secret string) made
		mask object
	}{
		"in what is lost": {func(secret string) made { return settings("cni: calico", "cni: calico\ncluster-domain: "+secret) }, wholeString},
		"in the object's id": {func(secret string) made {
			return removal("rancher2_secret_v2.a", object{"id": secret, "name": secret, "cluster_id": "c-1"})
		}, object{"name": true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			check := func(secret string, mask object) report.Report {
				_, got := r.write("plan.json", madePlan(c.with(secret).masked("before_sensitive", mask))).check("plan.json")
				return got
			}
			plain, first, second := check("pin4711", nil), check("pin4711", c.mask), check("pin0815", c.mask)
			equal(t, "the fingerprint", first.Findings[0].Fingerprint, second.Findings[0].Fingerprint)
			equal(t, "the plan's id", first.Plans[0].ID, second.Plans[0].ID)
			equal(t, "sealed", first.Findings[0].Sealed && !plain.Findings[0].Sealed, true)

			// An earlier release gave a marked value the fingerprint of the same value in plain.
			r.write(".cattleguard.yaml", plain.Findings[0].Waiver)
			equal(t, "another value", len(check("pin0815", c.mask).Waived), 0)
			equal(t, "the stored value", len(check("pin4711", c.mask).Waived), 1)
			r.run("check", "--format", "json", "plan.json").says(report.GuessableWaiver, first.Findings[0].Fingerprint).lacks(plain.Findings[0].Fingerprint, "pin4711")
		})
	}
}

func TestAnEntryThatMatchesNoClusterGetsANotice(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(creation("rancher2_cluster.new", object{"name": "prod-new"})))
	maps.Copy(r.env, ranchertest.Start(t, ranchertest.Minimal().Add("/v3/clusters", `{"id": "c-1", "name": "eu", "labels": {"env": "prod"}}`)).Env())
	for entry, matchesNone := range map[string]bool{"name: eu": false, "labels: {env: prod}": false, "name: prod-*": false, "name: e": true, "labels: {env: prd}": true} {
		r.write(".cattleguard.yaml", "clusters: [{"+entry+", fail-on: warning}]")
		equal(t, entry, strings.Contains(r.run("check", "plan.json").stdout, "matches no cluster"), matchesNone)
	}
	r.run("check", "--offline", "plan.json").lacks("matches no cluster")
}

func TestACrashReplacesTheComment(t *testing.T) {
	t.Parallel()
	j := blockedJob(t)
	j.push().action(nil).exits(1)
	// The program that converts a binary plan kills the check that started it, as want of memory would.
	j.program("terraform", `kill -9 "$PPID"`)
	j.write("envs/prod/plan.json", "PK\x03\x04")
	got := j.push().action(nil)
	got.exits(2)
	equal(t, "the verdict", got.outputs["verdict"], "incomplete")
	contains(t, j.comment(), "could not check", "cattleguard crashed")
}
