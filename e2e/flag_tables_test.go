package e2e

import (
	"strings"
	"testing"
)

func clusterWithFlags(version, settings string) object {
	cluster := configured("eu", object{"machine_global_config": settings})
	cluster["kubernetes_version"] = "v" + version + "+rke2r1"
	return cluster
}

func TestAFlagIsJudgedOnlyWhereATableVouchesForIt(t *testing.T) {
	t.Parallel()
	const list = "rke_config.machine_global_config.kubelet-arg"
	var cases flagCases
	for name, c := range map[string]struct{ from, to, before, after, unjudged string }{
		"a version with a table":             {"1.36.1", "1.36.1", "", "max-pods=250", ""},
		"a version without one":              {"1.99.1", "1.99.1", "", "max-pods=250", list + ".max-pods"},
		"a harmless gate without one":        {"1.99.1", "1.99.1", "", "feature-gates=GracefulNodeShutdown=true", list + ".feature-gates"},
		"an item that is no flag":            {"1.99.1", "1.99.1", "", "max-pods 250", list},
		"another spelling":                   {"1.36.1", "1.36.1", "", "--max_pods+=250", ""},
		"an upgrade with flags that stay":    {"1.35.1", "1.36.1", "max-pods=250", "max-pods=250", ""},
		"an upgrade past the tables":         {"1.98.1", "1.99.1", "max-pods=250", "max-pods=250", "kubernetes_version"},
		"the same with no flags":             {"1.98.1", "1.99.1", "", "", ""},
		"a patch release past the tables":    {"1.99.1", "1.99.2", "max-pods=250", "max-pods=250", ""},
		"a gate that only some patches have": {"1.31.2", "1.31.2", "", "feature-gates=OrderedNamespaceDeletion=true", list + ".feature-gates"},
	} {
		before, after := clusterWithFlags(c.from, "kubelet-arg: ["+c.before+"]"), clusterWithFlags(c.to, "kubelet-arg: ["+c.after+"]")
		cases.add(name, before, after, func(unjudged []string) bool { return strings.Join(unjudged, " ") == c.unjudged })
	}
	cases.check(t)
}

func TestAMarkedFlagStopsItsComponentUnnamed(t *testing.T) {
	t.Parallel()
	change := edit("rancher2_cluster_v2.eu", clusterWithFlags("1.33.5", ""), clusterWithFlags("1.33.5", "kubelet-arg: [open-sesame=1]"))
	change["change"].(object)["after_sensitive"] = object{"rke_config": []object{{"machine_global_config": true}}}
	_, got := newRepository(t).write("plan.json", madePlan(change)).check("--offline", "plan.json")
	if len(got.Findings) != 1 || got.Findings[0].Rule != "flag-stops-component" || strings.Contains(got.Findings[0].Message, "sesame") {
		t.Errorf("got %+v", got.Findings)
	}
}
