package e2e

import (
	"strings"
	"testing"
)

// paste stores the waivers that a text report offers.
func (r *repository) paste(printed result) *repository {
	_, offer, _ := strings.Cut(printed.stdout, "add to .cattleguard.yaml:\n")
	block, _, _ := strings.Cut(offer, "\n\n")
	return r.write(".cattleguard.yaml", block)
}

func TestPastingWhatIsOfferedLetsEachBlockedPlanThrough(t *testing.T) {
	t.Parallel()
	for _, name := range blockingCases {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t).stack("prod", name)
			server := r.connect()
			// A token that sees little has gaps, some of them behind the findings.
			for _, limit := range []func(){func() {}, func() { blind(server) }} {
				limit()
				printed := r.write(".cattleguard.yaml", "").run("check", "--fail-on", "warning", "prod")
				equal(t, "it is blocked", printed.code > 0, true)
				r.paste(printed).run("check", "--fail-on", "warning", "prod").exits(0).lacks("is unused")
			}
		})
	}
}

func withoutDNS(size int) string {
	return fleet(size, func(name string) []made {
		before := object{"id": "fleet-default/" + name, "name": name, "rke_config": []object{{"machine_global_config": ""}}}
		return []made{edit(keyed("rancher2_cluster_v2.all", name), before, rkeConfig(object{"machine_global_config": "disable: [rke2-coredns]"}))}
	})
}

func TestOneLineOfAModuleIsOneFindingWithOneWaiver(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", withoutDNS(1))
	_, single := r.check("plan.json")
	printed := r.write("plan.json", withoutDNS(50)).run("check", "plan.json").exits(1).says("1 error", "prod-49")
	equal(t, "waivers", strings.Count(printed.stdout, "fingerprint:"), 1)
	r.paste(printed).run("check", "plan.json").exits(0)
	r.write("plan.json", withoutDNS(51)).run("check", "plan.json").exits(1)

	_, got := r.write(".cattleguard.yaml", single.Findings[0].Waiver).check("plan.json")
	equal(t, "a single finding's waiver still matches", len(got.Waived), 1)
	equal(t, "the rest", len(got.Findings[0].Members), 50)
}

func TestUnverifiedChecksOfOneCauseHaveOneWaiver(t *testing.T) {
	t.Parallel()
	namespaces := func(size int) string {
		return fleet(size, func(name string) []made {
			return []made{removal(keyed("rancher2_namespace.all", name), object{"id": name, "name": name, "project_id": "c-1:p-1"})}
		})
	}
	r := newRepository(t).write("plan.json", namespaces(3))
	r.run("check", "plan.json").exits(0).lacks("waivers:")
	printed := r.run("check", "--unverified", "fail", "plan.json").exits(2).says("code: offline")
	equal(t, "waivers", strings.Count(printed.stdout, "fingerprint:"), 1)
	r.run("check", "--unverified", "fail", "--format", "markdown", "plan.json").says("code: offline")
	r.paste(printed).run("check", "--unverified", "fail", "plan.json").exits(0).says("3 waived")
	r.write("plan.json", namespaces(4)).run("check", "--unverified", "fail", "plan.json").exits(2)
}
