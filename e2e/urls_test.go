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
		updateOf(`rancher2_catalog_v2.a["https://bob:CANARY@git.test"]`, `"git_repo": "https://CANARY:x@git.test/a"`, `"git_repo": "https://CANARY:x@git.test/b"`),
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
