package e2e

import (
	"maps"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func TestATemplateReachesAClusterThatIsInNoPlan(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", `{"format_version": "1.2", "resource_changes": [{
		"address": "rancher2_pod_security_admission_configuration_template.team", "type": "rancher2_pod_security_admission_configuration_template",
		"change": {"actions": ["update"],
			"before": {"id": "team", "name": "team", "defaults": [{"enforce": "privileged"}]},
			"after": {"id": "team", "name": "team", "defaults": [{"enforce": "baseline"}]}}}]}`)
	server := ranchertest.Start(t, ranchertest.Minimal().
		Add("/v3/podsecurityadmissionconfigurationtemplates", `{"id": "team", "configuration": {"defaults": {"enforce": "privileged"}}}`).
		Add("/v3/clusters", `{"id": "c-1", "name": "prod", "conditions": [{"type": "Connected", "status": "True"}]}`).
		Add("/v1/provisioning.cattle.io.clusters", `{"id": "fleet-default/prod", "metadata": {"name": "prod", "namespace": "fleet-default"},
			"status": {"clusterName": "c-1"}, "spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": "team", "rkeConfig": {}}}`).
		Add("/k8s/clusters/c-1/v1/pods", `{"id": "disks/manager", "metadata": {"name": "manager", "namespace": "disks"},
			"spec": {"hostPID": true, "containers": [{"image": "longhornio/longhorn-manager:v1.9.0"}]}}`))
	maps.Copy(r.env, server.Env())
	const named = "In disks (storage), Pod manager fails: host namespaces"
	r.run("check", "plan.json").exits(1).says(named)
	r.write("live.snapshot", r.run("snapshot").exits(0).stdout)
	r.run("check", "--snapshot", "live.snapshot", "plan.json").exits(1).says(named)
}
