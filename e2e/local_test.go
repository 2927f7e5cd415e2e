package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func TestABinaryPlanGoesThroughTerraformOrTofu(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-removed").write("prod/tfplan", "PK\n"+planOf("cluster-removed"))
	r.program("terraform", `echo 'Error: Failed to load plugin schemas' >&2; echo 'password = "CANARY"' >&2; exit 1`)
	r.program("tofu", "exit 1")
	r.run("check", "prod/tfplan").exits(2).says("Failed to load plugin schemas", "--source")
	r.program("tofu", `[ -f main.tf ] && tail -n +2 "$3"`)
	r.run("check", "prod/tfplan").exits(1).says("Destroys cluster")
	r.run("check", "--terraform", "no-such-program", "prod/tfplan").exits(2).says("this is a binary plan", "no-such-program")
}

func TestManyStacksReadLiveStateOnce(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("envs/a", "namespace-renamed").stack("envs/b", "project-delete-inhabited").stack("envs/c", "rev-drop-used")
	r.write("envs/package.json", "{}").write("elsewhere.json", planOf("rev-drop-used"))
	server := r.connect()
	_, got := r.check("envs", "envs/*/plan.json", "elsewhere.json=envs/c")
	var stacks []string
	for _, plan := range got.Plans {
		stacks = append(stacks, plan.Stack)
	}
	equal(t, "stacks", strings.Join(stacks, " "), "envs/a envs/b envs/c envs/c")
	equal(t, "problems", len(got.Errors), 0)
	requests := slices.Sorted(slices.Values(server.Requests()))
	equal(t, "distinct requests", len(slices.Compact(slices.Clone(requests))), len(requests))
}

func TestAPlanWithNothingToCheckMakesNoRequest(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	server := r.connect()
	r.stdin = `{"format_version": "1.2", "planned_values": {}}`
	r.run("check", "-").exits(0).says("passed", "no rancher2 changes")
	equal(t, "requests", len(server.Requests()), 0)
}

func TestOneBadInputLeavesTheOthersReported(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-removed").write("state.json", `{"version": 4, "serial": 1, "lineage": "x"}`)
	got, parsed := r.check("state.json", "missing/*.json", "prod")
	got.exits(2).says("this is a state file", "terraform show -json", "no file matches")
	equal(t, "outcome", outcome(parsed), "fail error:cluster-destroyed")
}

func TestTheJSONContract(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-moved")
	for _, plan := range []string{"prod", "missing.json"} {
		var fields map[string]json.RawMessage
		if err := json.Unmarshal([]byte(r.run("check", "--format", "json", plan).stdout), &fields); err != nil {
			t.Fatal(err)
		}
		equal(t, "version", string(fields["version"]), "1")
		for _, list := range []string{"findings", "unverified", "waived"} {
			equal(t, list, string(fields[list]), "[]")
		}
		equal(t, "errors is empty", string(fields["errors"]) == "[]", plan == "prod")
	}
}

func TestBadUsage(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-moved")
	for command, says := range map[string]string{
		"":                                "Usage:",
		"check":                           "name a plan",
		"check --format yaml prod":        `unknown format "yaml"`,
		"check --fail-on all prod":        "error, warning or never",
		"check --output report.md prod":   "FORMAT=FILE",
		"check --source nowhere prod":     "nowhere does not exist",
		"explain revision-in-used":        `did you mean "revision-in-use"`,
		"report prod/plan.json":           "not a cattleguard report",
		"snapshot":                        "no Rancher server is configured",
		"check --snapshot prod/main.tf -": "this is not a snapshot",

		"check --output json=prod/plan.json prod/plan.json": "would overwrite the input",
		"check --output json=prod/plan.json prod":           "would overwrite the input",
	} {
		r.run(strings.Fields(command)...).exits(2).says(says)
	}
	equal(t, "the plan is intact", r.read("prod/plan.json"), planOf("cluster-moved"))
	r.env["RANCHER_URL"] = "http://127.0.0.1:1"
	r.run("check", "prod").exits(2).says("no credential")
	r.env["RANCHER_URL"], r.env["RANCHER_TOKEN_KEY"] = "", ranchertest.Token
	r.run("check", "prod").exits(2).says("no RANCHER_URL")
}

func TestHelpCommands(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "rev-drop-used")
	r.run("--version").exits(0).says("cattleguard version")
	r.run("rules").exits(0).says("revision-in-use", "machines-removed")
	r.run("explain", "revision-in-use").exits(0).says("## Why", "## How to fix")
	r.run("explain", "not-reviewed").exits(0).says("# not-reviewed", "--baseline")
	r.run("explain", "not-planned").exits(0).says("# not-planned", "expected-stacks")
	r.run("completion", "bash").exits(0).says("complete -o")
	r.run("__complete", "explain", "").exits(0).says("etcd-restore\n")
	r.connect()
	document := parseYAML[struct {
		Version       int
		Changes, Live object
	}](r.run("input", "prod").exits(0).stdout)
	equal(t, "version", document.Version, 1)
	equal(t, "changes", strings.Join(slices.Collect(maps.Keys(document.Changes)), " "), "rancher2_cluster_template")
	equal(t, "has clusters", document.Live["clusters"] != nil, true)
	r.run("input", "--conftest", "prod").exits(0).says(`"resource_changes"`)
}

func TestMoreChangesInAClusterMakeNoMoreRequests(t *testing.T) {
	t.Parallel()
	requestsFor := func(count int) int {
		var changes []object
		for i := range count {
			changes = append(changes, object{
				"address": fmt.Sprintf("rancher2_namespace.all[%d]", i), "type": "rancher2_namespace",
				"change": object{"actions": []string{"delete"}, "before": object{"id": fmt.Sprint("ns-", i), "project_id": "local:p-1"}},
			})
		}
		r := newRepository(t).write("plan.json", string(must(json.Marshal(object{"format_version": "1.2", "resource_changes": changes}))))
		server := r.connect()
		r.run("check", "plan.json").says(fmt.Sprint(count, " unverified check"))
		return len(server.Requests())
	}
	equal(t, "requests for 200 changes", requestsFor(200), requestsFor(1))
}

func TestOnlyDistinctReportsCountTowardsExpect(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("a", "cluster-moved").stack("b", "cluster-moved")
	first, second := r.run("check", "--format", "json", "a").stdout, r.run("check", "--format", "json", "b").stdout
	r.write("1.json", first).write("again.json", r.run("check", "--format", "json", "./a/../a/plan.json").stdout).write("2.json", second)
	r.run("report", "--expect", "2", "1.json", "2.json").exits(0)
	r.run("report", "--expect", "2", "1.json", "again.json").exits(2).says("found 1 of 2 reports", "repeated")
	r.write("none.json", `{"version": 1, "verdict": "pass", "plans": [], "findings": [], "unverified": []}`)
	r.run("report", "none.json").exits(2).says("no plan in it")
}
