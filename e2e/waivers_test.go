package e2e

import (
	"regexp"
	"strings"
	"testing"
)

func TestWaivers(t *testing.T) {
	t.Parallel()
	const blocked, waived = "fail error:cluster-destroyed", "pass waived:cluster-destroyed"
	for name, c := range map[string]struct{ terms, want, notice string }{
		"by rule":           {"rule: cluster-destroyed", waived, ""},
		"by globs":          {"rule: cluster-*, stack: 'envs/**', address: 'rancher2_cluster_v2.*'", waived, ""},
		"not yet expired":   {"rule: cluster-destroyed, expires: 2999-01-01", waived, ""},
		"expired":           {"rule: cluster-destroyed, expires: 2020-01-01", blocked, "expired-waiver"},
		"another address":   {"rule: cluster-destroyed, address: rancher2_cluster_v2.other", blocked, "unused-waiver"},
		"another finding":   {"rule: cluster-destroyed, fingerprint: fp-0000000000000000", blocked, "unused-waiver"},
		"unverified only":   {"rule: cluster-destroyed, code: offline", blocked, "unused-waiver"},
		"a stack not in it": {"rule: cluster-destroyed, stack: envs/dev", blocked, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).stack("envs/eu/prod", "cluster-removed")
			r.write(".cattleguard.yaml", "waivers:\n  - {reason: Agreed, "+c.terms+"}\n")
			_, got := r.check("envs/eu/prod")
			equal(t, "outcome", outcome(got), c.want)
			notice := ""
			for _, each := range got.Notices {
				notice += each.Kind
			}
			equal(t, "notices", notice, c.notice)
			if c.want == waived {
				r.run("check", "envs/eu/prod").exits(0).says("Destroys cluster", "Reason: Agreed")
			}
		})
	}
}

func TestAnOfferedWaiverCoversOnlyItsFinding(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", deletions(`a "b" *`))
	_, got := r.check("plan.json")
	r.write(".cattleguard.yaml", "waivers:\n  - {rule: etcd-restore, reason: Older}\n"+got.Findings[0].Waiver)
	r.run("check", "plan.json").exits(0).says("1 waived")

	successor := strings.Replace(r.read("plan.json"), "fleet-default/0", "fleet-default/new", 1)
	r.write("plan.json", successor).run("check", "plan.json").exits(1)
}

func TestAWaiverCoversAnUnverifiedCheck(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "project-delete-inhabited")
	r.run("check", "--unverified", "fail", "prod").exits(2)
	r.write("prod/.cattleguard.yaml", "waivers:\n  - {rule: '*', code: offline, reason: No route to Rancher}\n")
	r.run("check", "--unverified", "fail", "prod").exits(0).says("Not checked", "No route to Rancher")
	r.connect()
	r.run("check", "prod").exits(1)
}

func TestSeverities(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-removed")
	r.connect()
	for severity, want := range map[string]string{"error": "fail error:machines-removed", "note": "pass note:machines-removed", "off": "pass"} {
		_, got := r.write("other.yaml", "severities:\n  machines-removed: "+severity).check("--config", "other.yaml", "prod")
		equal(t, severity, outcome(got), want)
	}
	r.run("check", "prod").exits(0)
	r.run("check", "--fail-on", "warning", "prod").exits(1)
}

func TestAPlanThatErroredNeverPasses(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "adm-ui-template-p3").write(".cattleguard.yaml", "waivers:\n  - {rule: '*', reason: All}\n")
	r.run("check", "--fail-on", "never", "prod").exits(1).says("The plan failed")
}

func TestABrokenConfigurationIsNamed(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-grown").write(".cattleguard.yaml", "severities:\n\n  machine-removed: off\n")
	r.run("check", "prod").exits(2).says(".cattleguard.yaml: line 3", `did you mean "machines-removed"`)
	r.run("check", "--config", "missing.yaml", "prod").exits(2).says("missing.yaml: no such file")
}

func TestTheDocumentedConfigurationLoads(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-removed").write(".cattleguard.yaml", blocks("docs/configuration.md", "Configuration")[0])
	_, got := r.check("prod")
	contains(t, outcome(got), "fail error:machines-removed")
}

// approve stores the waivers that the report offers for a plan.
func (r *repository) approve(plan string, flags ...string) {
	r.t.Helper()
	_, got := r.write("plan.json", plan).check(append(flags, "plan.json")...)
	var offered string
	for _, finding := range got.Findings {
		offered += finding.Waiver
	}
	r.write(".cattleguard.yaml", offered).run(append(append([]string{"check"}, flags...), "plan.json")...).exits(0).says("waived")
}

func TestAWaiverCoversNoMoreThanWasApproved(t *testing.T) {
	t.Parallel()
	secret := func(cluster string) made {
		return removal("rancher2_secret_v2.db", object{"id": "db", "name": "db", "cluster_id": cluster})
	}
	deposed := removal("rancher2_cluster_v2.eu", cluster("eu"))
	deposed["deposed"] = "00ab"
	shrunk := func(name, workers string, etcd int) made {
		pools := []object{pool(name, etcd, "eu-control", "etcd", "control_plane"), pool("work", 4, workers, "worker")}
		return edit("rancher2_cluster_v2.eu", cluster("eu"), rkeConfig(object{"machine_pools": pools}))
	}
	for name, c := range map[string]struct{ approved, later made }{
		"a namesake in another cluster": {secret("c-dev"), secret("c-prod")},
		"a deposed object's successor":  {deposed, removal("rancher2_cluster_v2.eu", cluster("eu"))},
		"a larger loss":                 {shrunk("control", "eu-work", 1), shrunk("renamed", "eu-work", 3)},
		"a finding that it would hide":  {shrunk("control", "eu-work", 1), shrunk("control", "eu-other", 1)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			r.approve(madePlan(c.approved), "--fail-on", "warning")
			r.write("plan.json", madePlan(c.later)).run("check", "--fail-on", "warning", "plan.json").exits(1)
		})
	}
}

func TestWaiversOfTheFirstReleaseStillLetTheirPlansThrough(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write(".cattleguard.yaml", read("../testdata/formats/v1/waivers.yaml"))
	r.write("snapshot.json", read("../testdata/formats/v1/whole-snapshot.json.gz"))
	for _, name := range append(blockingCases, "cluster-into-module", "machine-config-edited", "pool-removed") {
		r.stack(name, name).run("check", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", name).
			exits(0).says("waived", "replace it with fp-").lacks("is unused")
	}
}

func TestASimpleRemovalOffersItsWaiverFirst(t *testing.T) {
	t.Parallel()
	for name, waiverFirst := range map[string]bool{"cluster-removed": true, "cluster-into-module": false, "credential-delete-used": false} {
		r := newRepository(t).stack("prod", name)
		r.connect()
		for _, format := range []string{"text", "markdown"} {
			printed := r.run("check", "--format", format, "prod").exits(1).stdout
			waiver, fix := strings.Index(printed, "waivers:"), regexp.MustCompile(`Restore it|Fix:`).FindStringIndex(printed)
			equal(t, name+": waivers in "+format, strings.Count(printed, "waivers:"), 1)
			equal(t, name+": the waiver leads in "+format, waiver < fix[0], waiverFirst)
		}
	}
}

func TestTheTextOffersAllWaiversInOneBlock(t *testing.T) {
	t.Parallel()
	for _, other := range []string{"project-delete-inhabited", "cluster-into-module"} {
		r := newRepository(t).stack("a", "cluster-removed").stack("b", other)
		r.connect()
		printed := r.run("check", "a", "b").exits(1).says("Restore it").stdout
		_, offer, _ := strings.Cut(printed, "add to .cattleguard.yaml:\n")
		block, _, _ := strings.Cut(offer, "\n\n")
		r.write(".cattleguard.yaml", block).run("check", "a", "b").exits(0)
	}
}

func TestAWaivedFindingRaisesNoAlert(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-removed")
	r.run("check", "--format", "sarif", "prod").exits(1).says(`"ruleId": "cluster-destroyed"`, `"cattleguard/v1": "fp-`).lacks("primaryLocationLineHash")
	r.write(".cattleguard.yaml", wideWaiver).run("check", "--format", "sarif", "prod").exits(0).says(`"results": []`)
}
