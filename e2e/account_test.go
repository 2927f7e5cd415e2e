package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

func fleet(size int, changesFor func(name string) []made) string {
	var changes []made
	for i := range size {
		changes = append(changes, changesFor(fmt.Sprintf("prod-%02d", i))...)
	}
	return madePlan(changes...)
}

func tableRows(markdown string) []string {
	rows := slices.DeleteFunc(strings.Split(markdown, "\n"), func(line string) bool { return !strings.HasPrefix(line, "| ") })
	return rows[2:]
}

func TestAFleetsUpgradeIsOneRow(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", fleet(50, func(name string) []made {
		return []made{edit(keyed("rancher2_cluster_v2.all", name), cluster(name), object{"kubernetes_version": "v1.32.9+rke2r1"})}
	}))
	_, got := r.check("plan.json")
	equal(t, "clusters", len(got.Clusters), 50)
	equal(t, "the first", fmt.Sprint(got.Clusters[0].Name, got.Clusters[0].Effect, *got.Clusters[0].Version), "prod-00restarts{v1.32.2+rke2r1 v1.32.9+rke2r1}")
	rows := tableRows(r.run("check", "--format", "markdown", "plan.json").exits(0).stdout)
	equal(t, "rows", len(rows), 1)
	contains(t, rows[0], "50 clusters", "prod-00, prod-01", "prod-49", "v1.32.2+rke2r1 → v1.32.9+rke2r1", "350 restarted")
}

func rotation(size int) string {
	return fleet(size, func(name string) []made {
		changes := []made{change(keyed("rancher2_cluster_v2.all", name), []string{"no-op"}, cluster(name), cluster(name))}
		for _, config := range []string{name + "-control", name + "-work"} {
			before := object{"id": "fleet-default/" + config, "name": config, "kind": "Amazonec2Config", "amazonec2_config": []object{{"ami": "ami-1"}}}
			changes = append(changes, edit(keyed("rancher2_machine_config_v2.all", config), before, object{"amazonec2_config": []object{{"ami": "ami-2"}}}))
		}
		return changes
	})
}

func TestAnImageRotationIsOneFindingWithOneWaiver(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", rotation(50))
	printed, got := r.check("--fail-on", "warning", "plan.json")
	printed.exits(1)
	equal(t, "findings", len(got.Findings), 1)
	equal(t, "message", got.Findings[0].Message, "Rebuilds 350 machines of 50 clusters, because their machine configs change ami from ami-1 to ami-2.")
	equal(t, "members", len(got.Findings[0].Members), 100)
	equal(t, "machines", got.Machines(), report.Machines{Rebuilt: 350})

	r.write(".cattleguard.yaml", got.Findings[0].Waiver).run("check", "--fail-on", "warning", "plan.json").exits(0).says("1 waived")
	r.write("plan.json", rotation(51)).run("check", "--fail-on", "warning", "plan.json").exits(1)
}

func TestEachMachineIsCountedOnce(t *testing.T) {
	t.Parallel()
	after := rkeConfig(object{
		"machine_pools":         []object{pool("new", 2, "eu-work", "worker"), pool("work", 3, "eu-other", "worker"), pool("control", 3, "eu-control", "etcd", "control_plane")},
		"machine_global_config": "kubelet-arg: [max-pods=200]",
	})
	_, got := newRepository(t).write("plan.json", madePlan(edit("rancher2_cluster_v2.eu", cluster("eu"), after))).check("plan.json")
	equal(t, "machines", got.Machines(), report.Machines{Added: 2, Removed: 1, Rebuilt: 3, Restarted: 3})
}

func TestWhatNobodyClassedIsNotJudged(t *testing.T) {
	t.Parallel()
	before := object{"id": "fleet-default/eu", "name": "eu", "rke_config": []object{{"machine_global_config": "cni: calico"}}}
	r := newRepository(t).write("plan.json", madePlan(
		edit("rancher2_cluster_v2.eu", before, rkeConfig(object{"machine_global_config": "some-new-flag: x\ntls-san: [a]"})),
		removal("aws_db_instance.orders", object{"id": "db-1"}),
		edit("aws_instance.web", object{"id": "i-1"}, object{"ami": "b"}),
	))
	printed, got := r.check("plan.json")
	printed.exits(0)
	var account []string
	for _, c := range got.Changes {
		for _, outcome := range c.Effects {
			account = append(account, fmt.Sprint(outcome.Effect, outcome.Attributes))
		}
		account = append(account, fmt.Sprint(c.Address, c.Unclassed(), c.Unchecked))
	}
	equal(t, "the account", strings.ReplaceAll(strings.Join(account, " "), "rke_config.machine_global_config.", ""),
		"restarts[tls-san] rancher2_cluster_v2.eu[some-new-flag] [cni tls-san] aws_db_instance.orders[*] []")
	r.run("check", "plan.json").says("2 changes not judged", "restarts or worse", "1 rancher2 change and 2 of other providers")
	r.run("check", "--strict", "--unverified", "warn", "plan.json").exits(2)
}

func TestAnotherProvidersDeletionIsListedAndNeverBlocks(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(removal("aws_db_instance.orders", object{"id": "db-1"})))
	r.run("check", "--strict", "--format", "markdown", "plan.json").exits(0).says("passed, with gaps", "aws_db_instance.orders").lacks("✅")
}

func TestAChecksNewNeedsAreAdvisoryWithAReleasedSnapshot(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "pool-grown").write("snapshot.json", read("../testdata/formats/v1/whole-snapshot.json.gz"))
	arguments := []string{"--snapshot", "snapshot.json", "--snapshot-max-age", "0", "prod"}
	printed, got := r.check(arguments...)
	printed.exits(0).says("take a new one")
	equal(t, "outcome", outcome(got), "pass")
	equal(t, "advisory", len(got.Unverified) > 0 && got.CountUnverified() == 0, true)
	r.run(append([]string{"check", "--strict"}, arguments...)...).exits(2)
	r.write("r.json", printed.stdout).run("report", "--unverified", "fail", "r.json").exits(0).says("advisory")
	r.run("report", "--strict", "r.json").exits(2)
}

func TestTheWorstHeadsTheCommentAndSurvivesItsLimit(t *testing.T) {
	t.Parallel()
	changes := []made{removal("rancher2_cluster_v2.z", cluster("ledger"))}
	for i := range 215 {
		name := fmt.Sprint("app-", i)
		changes = append(changes, removal("rancher2_app_v2."+name, object{"id": "c-1.web/" + name, "cluster_id": "c-1", "namespace": "web", "name": name}))
	}
	comment := newRepository(t).write("plan.json", madePlan(changes...)).run("check", "--format", "markdown", "plan.json").exits(1).stdout
	contains(t, comment, "not shown")
	contains(t, tableRows(comment)[0], "ledger", "7 removed")
	equal(t, "the cluster comes first", strings.Index(comment, "Destroys cluster ledger") < strings.Index(comment, "### 🛑 Uninstalls app"), true)
	equal(t, "it fits", len(comment) <= report.CommentLimit, true)
}

func TestStacksAreJudgedTogether(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	server := r.connect()
	server.Override("/v3/users", ranchertest.Answer(200, `{"data": [{"id": "u-a", "username": "ada"}, {"id": "u-b", "username": "bob"}]}`))
	server.Override("/v3/globalrolebindings", ranchertest.Answer(200,
		`{"data": [{"id": "a", "globalRoleId": "admin", "userId": "u-a"}, {"id": "b", "globalRoleId": "admin", "userId": "u-b"}]}`))
	for _, name := range []string{"a", "b"} {
		binding := object{"id": name, "global_role_id": "admin", "user_id": "u-" + name}
		r.write(name+"/plan.json", madePlan(removal("rancher2_global_role_binding.admin", binding))).run("check", name).exits(0)
	}
	printed, got := r.check("a", "b")
	printed.exits(1).says("in stack a", "in stack b")
	equal(t, "outcome", outcome(got), "fail error:last-admin-removed")

	r.write("a/.cattleguard.yaml", "severities: {last-admin-removed: off}").run("check", "a", "b").exits(1)
}
