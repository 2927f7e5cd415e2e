package e2e

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/scenario"
)

// TestWhatRunsOnARemovedPool reads real nodes, pods and budgets. The recorded cluster with pools is not connected,
// so its plan is pointed at the connected cluster, where the scenario made that pool's nodes.
func TestWhatRunsOnARemovedPool(t *testing.T) {
	t.Parallel()
	recordings := must(recording.Load(".."))
	run := recordings[slices.IndexFunc(recordings, func(r recording.Recording) bool { return r.Scenario == "pool-drained-under-budgets" })]
	planned := regexp.MustCompile(`"cluster_v1_id": ?"([^"]+)"`).FindSubmatch(run.Applied.Plan)[1]
	run.Applied.Plan = bytes.ReplaceAll(run.Applied.Plan, planned, []byte(clusterWithNodes(run)))
	evidence := evidenceByRule(replayCheck(t, run.Applied))

	for _, line := range run.Outcome.Observed {
		app, answer, _ := strings.Cut(line, " ")
		if isNamed := strings.Contains(evidence["drain-blocked"], "/"+app+" "); isNamed != (answer == "refused") {
			t.Errorf("the eviction API answered %q, and the report says:\n%s", line, evidence["drain-blocked"])
		}
	}
	for rule, want := range map[string]string{"local-data-lost": "/orders (20Gi)", "workloads-stranded": "needs a node with pool=batch"} {
		if !strings.Contains(evidence[rule], want) {
			t.Errorf("%s lacks %q in:\n%s", rule, want, evidence[rule])
		}
	}
}

func clusterWithNodes(run recording.Recording) string {
	path := regexp.MustCompile(`^/k8s/clusters/([^/]+)/v1/nodes\?`)
	for request, answer := range run.Applied.Answers {
		if found := path.FindStringSubmatch(request); found != nil && strings.Contains(strings.Join(answer.Body, ""), run.RunName) {
			return found[1]
		}
	}
	return ""
}

func evidenceByRule(report scenario.Report) map[string]string {
	evidence := map[string]string{}
	for _, finding := range report.Findings {
		evidence[finding.Rule] += strings.Join(finding.Evidence, "\n")
	}
	return evidence
}
