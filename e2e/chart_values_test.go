package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/report"
)

func withChartValues(name, before, after string) made {
	side := func(values string) object {
		return configured(name, object{"machine_global_config": "cni: cilium", "chart_values": values})
	}
	return edit(keyed("rancher2_cluster_v2.all", name), side(before), side(after))
}

// findingsIn is the outcome, less the checks that need a server.
func findingsIn(r report.Report) string {
	return strings.TrimSpace(outcome(report.Report{Findings: r.Findings}))
}

func TestChartValuesAreAccountedForKeyByKey(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ before, after, want string }{
		"a routine key":          {"", "rke2-cilium: {hubble: {enabled: true}}", "restarts []"},
		"a key with no row":      {"", "rke2-cilium: {hubble: {enabled: true}, debug: {enabled: false}}", "restarts [rke2-cilium.debug.enabled]"},
		"a value out of bounds":  {"", "rke2-cilium: {resources: {limits: {memory: 10Mi}}}", "restarts [rke2-cilium.resources.limits.memory]"},
		"a null drops a default": {"", "rke2-cilium: {tolerations: null}", "none [rke2-cilium.tolerations]"},
		"empty entries":          {"", "{rke2-cilium: {}, rke2-calico: {}}", "none []"},
		"another chart's values": {"", "rke2-calico: {resources: {}}", "warning:chart-values-ignored ignored []"},
		"a chart made elsewhere": {"", "mine: {a: 1}", "none [mine.a]"},
		"a harmful key":          {"", "rke2-cilium: {ipam: {mode: cluster-pool}}", "error:chart-values-break breaks []"},
	} {
		t.Run(name, func(t *testing.T) {
			_, got := newRepository(t).write("plan.json", madePlan(withChartValues("eu", c.before, c.after))).check("--offline", "plan.json")
			unjudged := strings.ReplaceAll(fmt.Sprint(got.Changes[0].Unclassed()), "rke_config.chart_values.", "")
			equal(t, "the account", strings.TrimSpace(fmt.Sprint(findingsIn(got), " ", got.Clusters[0].Effect, " ", unjudged)), c.want)
			equal(t, "machines restarted", got.Clusters[0].Machines.Restarted, 0)
		})
	}
}

func TestMarkedChartValuesAreJudgedAndNotShown(t *testing.T) {
	t.Parallel()
	marked := withChartValues("eu", "rke2-cilium: {tunnelPort: 4711}", "rke2-cilium: {tunnelPort: 4712, ipam: {mode: CANARY}}").
		masked("after_sensitive", rkeConfig(object{"chart_values": true}))
	r := newRepository(t).write("plan.json", madePlan(marked))
	got, parsed := r.check("--offline", "plan.json")
	equal(t, "the findings", findingsIn(parsed), "error:chart-values-break warning:chart-values-break")
	got.says("rke2-cilium.ipam.mode").lacks(" 4711", " 4712")
	r.write("policy/rule.rego", leaker).run("input", "--offline", "--policy", "policy", "plan.json").exits(0).lacks(" 4711", " 4712")
}

func TestOneEditOfAFleetsChartValuesIsOneFinding(t *testing.T) {
	t.Parallel()
	_, got := newRepository(t).write("plan.json", fleet(5, func(name string) []made {
		return []made{withChartValues(name, "rke2-cilium: {encryption: {enabled: true}}", "")}
	})).check("--offline", "plan.json")
	equal(t, "the findings", findingsIn(got), "error:chart-values-weaken")
}
