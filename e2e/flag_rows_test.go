package e2e

import (
	"slices"
	"testing"
)

func TestAMarkedFlagIsFoundButNotPrinted(t *testing.T) {
	t.Parallel()
	plan := madePlan(settings("kubelet-arg: [v=2]", "kubelet-arg: [v=2, read-only-port=10299]").masked("after_sensitive", wholeString))
	printed, got := newRepository(t).write("plan.json", plan).check("--offline", "plan.json")
	printed.lacks("read-only-port", "10299")
	contains(t, outcome(got), "warning:flag-drops-protection")
}

func TestAFlagIsJudgedByItsValue(t *testing.T) {
	t.Parallel()
	const judged, notJudged = false, true
	for name, c := range map[string]struct {
		before, after, selector string
		isUnjudged              bool
	}{
		"tuning":                          {"", "registry-qps=20, 'system-reserved=cpu=500m,memory=1Gi'", "", judged},
		"tuning goes":                     {"registry-qps=20, v=4", "", "", judged},
		"a value outside its row":         {"", "system-reserved=memory=12Gi", "", notJudged},
		"an empty value":                  {"", "system-reserved=", "", notJudged},
		"a file on the nodes":             {"", "resolv-conf=/etc/own.conf", "", notJudged},
		"a reordered list":                {"resolv-conf=/etc/own.conf, v=2", "v=2, resolv-conf=/etc/own.conf", "", judged},
		"the distribution's own value":    {"", "cluster-dns=10.43.0.10", "", judged},
		"a harmless gate":                 {"", "feature-gates=GracefulNodeShutdown=true", "", judged},
		"a gate that is on anyway goes":   {"feature-gates=GracefulNodeShutdown=true", "", "", judged},
		"an unclassed gate beside it":     {"", "'feature-gates=GracefulNodeShutdown=true,EventedPLEG=true'", "", notJudged},
		"a selector repeats the flags":    {"max-pods=250", "max-pods=250", "max-pods=250, v=2", judged},
		"a selector hides a flag":         {"max-pods=250", "max-pods=250", "v=2", notJudged},
		"a selector lowers the pod limit": {"max-pods=250", "max-pods=250", "max-pods=150", notJudged},
	} {
		flags := func(list string) string { return "kubelet-arg: [" + list + "]" }
		after := object{"machine_global_config": flags(c.after)}
		if c.selector != "" {
			after["machine_selector_config"] = []object{{"config": flags(c.selector)}}
		}
		before := configured("eu", object{"machine_global_config": flags(c.before)})
		r := newRepository(t).write("plan.json", madePlan(edit("rancher2_cluster_v2.eu", before, configured("eu", after))))
		_, got := r.check("--offline", "plan.json")
		change := got.Changes[0]
		isUnjudged := slices.ContainsFunc(change.Unjudged, func(path string) bool { return !slices.Contains(change.Unchecked, path) })
		if isUnjudged != c.isUnjudged || len(got.Findings) > 0 {
			t.Errorf("%s: got %q not judged, and the findings %+v", name, change.Unjudged, got.Findings)
		}
	}
}
