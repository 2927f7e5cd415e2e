package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func updateOf(address, before, after string) string {
	resourceType, _, _ := strings.Cut(address, ".")
	return fmt.Sprintf(`{"address": %q, "mode": "managed", "type": %q, "change": {"actions": ["update"], "before": {%s}, "after": {%s}}}`, address, resourceType, before, after)
}

func planOfUpdates(updates ...string) string {
	return `{"format_version": "1.2", "resource_changes": [` + strings.Join(updates, ",") + `]}`
}

func TestNoURLsPasswordFromAPlanIsPrinted(t *testing.T) {
	t.Parallel()
	const cluster = `"id": "fleet-default/a", "name": "a", "rke_config": [{"machine_global_config": %q, "registries": [{"mirrors": [{"hostname": "docker.io", "endpoints": [%q]}]}]}]`
	r := newRepository(t).write("policy/rule.rego", leaker).write("plan.json", planOfUpdates(
		updateOf("rancher2_setting.url", `"name": "server-url", "value": "https://bob:CANARY@old.test"`, `"name": "server-url", "value": "https://CANARY@new.test"`),
		updateOf(`rancher2_catalog_v2.a["https://bob:CANARY@git.test"]`, `"git_repo": "https://CANARY:x@git.test/a"`, `"git_repo": "https://CANARY:x@git.test/b?private_token=CANARY"`),
		updateOf("rancher2_cluster_v2.a", fmt.Sprintf(cluster, "", "https://mirror.test"),
			fmt.Sprintf(cluster, "kube-apiserver-arg:\n- oidc-issuer-url=https://bob:CANARY@oidc.test\n", "https://bob:CA/CANARY@mirror.test")),
	))
	for _, format := range []string{"text", "json", "markdown", "sarif", "junit"} {
		r.run("check", "--offline", "--policy", "policy", "--format", format, "plan.json").exits(0).says("new.test")
	}
	r.run("check", "--offline", "plan.json").says("from https://(sensitive)@old.test to https://(sensitive)@new.test")
	r.run("input", "--offline", "--policy", "policy", "plan.json").exits(0).says("@oidc.test", "@mirror.test", "@git.test/b")
	r.run("input", "--offline", "--conftest", "plan.json").exits(0).says("@oidc.test", "@mirror.test", "@git.test/b")
}

func TestAChangeOfAURLsPasswordAloneIsStillAChange(t *testing.T) {
	t.Parallel()
	const setting = `"name": "server-url", "value": "https://bob:CANARY-%d@rancher.test"`
	r := newRepository(t).write("plan.json", planOfUpdates(updateOf("rancher2_setting.url", fmt.Sprintf(setting, 1), fmt.Sprintf(setting, 2))))
	_, got := r.check("--offline", "plan.json")
	contains(t, outcome(got), "warning:server-url-changed")
}

func TestNoURLsPasswordFromTheServerIsStored(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-removed")
	server := r.connect()
	r.env["RANCHER_URL"] = strings.Replace(server.URL, "://", "://bob:CANARY@", 1)
	server.Override("/v1/provisioning.cattle.io.clusters", ranchertest.Answer(200, `{"data": [{"id": "fleet-default/a", "spec": {"rkeConfig": {"registries": {"mirrors": {
		"docker.io": {"endpoint": ["https://bob:CANARY@mirror.test/v2"]}, "https://CANARY@key.test": {}}}}}}]}`))
	r.run("snapshot").exits(0).says("https://(sensitive)@mirror.test/v2", "https://(sensitive)@key.test")

	server.Override("/", ranchertest.Answer(401, ""))
	r.run("check", "prod").says("401")
	r.env["RANCHER_URL"] = "https://bob:CANARY/x@" + server.Listener.Addr().String()
	r.run("check", "prod").exits(2).says("RANCHER_URL must look like")
}

func TestAURLIsReadableWithoutItsPasswordAsKeyValueOrArgument(t *testing.T) {
	t.Parallel()
	const config = `"name": "a", "annotations": {"https://bob:CANARY@key.test": "https://bob:CANARY@%s.test"}`
	r := newRepository(t).write("policy/rule.rego", leaker).
		write("plan.json", planOfUpdates(updateOf("rancher2_project.a", fmt.Sprintf(config, "old"), fmt.Sprintf(config, "new"))))
	r.run("check", "--offline", "--format", "json", "plan.json").says(`"after": "https://(sensitive)@new.test"`)
	r.run("input", "--offline", "--policy", "policy", "plan.json").exits(0).says("@key.test")
	r.run("input", "--offline", "--conftest", "plan.json").exits(0).says("@key.test")
	r.run("check", "--offline", "https://bob:CANARY@host.test/plan.json").exits(2).says("@host.test")
}

func TestASnapshotJudgesAURLWithAPasswordAsTheServerDoes(t *testing.T) {
	t.Parallel()
	const cluster = `"id": "fleet-default/a", "name": "a", "resource_version": "1", "labels": {"a": "%d"},
		"rke_config": [{"registries": [{"mirrors": [{"hostname": "docker.io", "endpoints": ["https://bob:CANARY@mirror.test"]}]}]}]`
	r := newRepository(t).write("plan.json", planOfUpdates(updateOf("rancher2_cluster_v2.a", fmt.Sprintf(cluster, 1), fmt.Sprintf(cluster, 2))))
	r.connect().Override("/v1/provisioning.cattle.io.clusters", ranchertest.Answer(200, `{"data": [{"id": "fleet-default/a", "metadata": {"resourceVersion": "2"},
		"spec": {"rkeConfig": {"registries": {"mirrors": {"docker.io": {"endpoint": ["https://bob:CANARY@mirror.test"]}}}}}}]}`))
	_, live := r.check("plan.json")
	_, saved := r.write("snapshot.json", r.run("snapshot", "plan.json").exits(0).stdout).check("--snapshot", "snapshot.json", "plan.json")
	equal(t, "the outcome", outcome(saved), outcome(live))
}
