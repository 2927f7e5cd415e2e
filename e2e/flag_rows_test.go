package e2e

import (
	"fmt"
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
	var cases flagCases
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
		cases.add(name, before, configured("eu", after), func(unjudged []string) bool { return len(unjudged) > 0 == c.isUnjudged })
	}
	cases.check(t)
}

// flagCases are edits of a cluster that raise no finding. One run checks them all, since starting takes most of a run's time.
type flagCases struct {
	changes []made
	// expects is given the paths that no table judges, by the change's address.
	expects map[string]func(unjudged []string) bool
}

func (f *flagCases) add(name string, before, after object, expects func(unjudged []string) bool) {
	own := fmt.Sprint("case-", len(f.changes))
	for _, side := range []object{before, after} {
		side["id"], side["name"], side["cluster_v1_id"] = "fleet-default/"+own, own, "c-m-"+own
	}
	if f.expects == nil {
		f.expects = map[string]func([]string) bool{}
	}
	address := keyed("rancher2_cluster_v2.all", name)
	f.changes, f.expects[address] = append(f.changes, edit(address, before, after)), expects
}

func (f *flagCases) check(t *testing.T) {
	t.Helper()
	_, got := newRepository(t).write("plan.json", madePlan(f.changes...)).check("--offline", "plan.json")
	if len(got.Findings) > 0 || len(got.Changes) != len(f.changes) {
		t.Fatalf("got %d changes, and the findings %+v", len(got.Changes), got.Findings)
	}
	for _, change := range got.Changes {
		if unjudged := change.Unclassed(); !f.expects[change.Address](unjudged) {
			t.Errorf("%s: got %q not judged", change.Address, unjudged)
		}
	}
}
