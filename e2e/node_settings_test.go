package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/report"
)

// outcomes reads "eu restarts 7, not judged; us none 0": each cluster's effect, and its machines that restart.
func outcomes(got report.Report) string {
	var rows []string
	for _, c := range got.Clusters {
		row := fmt.Sprint(c.Name, " ", c.Effect, " ", c.Machines.Restarted)
		if c.Unjudged {
			row += ", not judged"
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, "; ")
}

// configured is a cluster of three servers and four workers, with more in its rke_config.
func configured(name string, config object) object {
	values := cluster(name)
	maps.Copy(values["rke_config"].([]object)[0], config)
	return values
}

func TestASettingRestartsTheMachinesThatGetIt(t *testing.T) {
	t.Parallel()
	lists := object{"serverArgs": []string{"ingress-controller", "write-kubeconfig-mode"}, "agentArgs": []string{"nonroot-devices"}}
	cases := []struct {
		setting string
		release object
		want    string
	}{
		{"control-plane-resource-requests: [etcd-cpu=1]", nil, "restarts 7"},
		{"control-plane-resource-requests: [etcd-cpu=500]", nil, "restarts 7, not judged"},
		{"etcd-extra-env: [TZ=UTC]", nil, "restarts 7"},
		{"etcd-extra-env: [A=b]", nil, "restarts 7, not judged"},
		{"kube-apiserver-extra-mount: ['/srv/audit:/srv/audit:ro']", nil, "restarts 7"},
		{"kube-apiserver-extra-mount: ['/srv/audit:/var/lib/rancher']", nil, "restarts 7, not judged"},
		{"selinux: true", nil, "restarts 7"},
		{"tls-san: [api.example.test]", nil, "restarts 3"},
		{"tls-san-security: true", nil, "restarts 3"},
		{"tls-san-security: false", nil, "weakens 3"},
		{"cni: calico", nil, "none 0"},
		{"tls-sans: [api.example.test]", nil, "ignored 0"},
		{"service-node-port-range: 20000-32767", nil, "restarts 3"},
		{"service-node-port-range: 1-65535", nil, "restarts 3, not judged"},
		{"disable: [rke2-snapshot-validation-webhook]", nil, "restarts 3"},
		{"disable: [our-own]", nil, "restarts 3, not judged"},
		{"enable-pprof: true", nil, "weakens 7"},
		{"pause-image: a", nil, "breaks 3"},
		{"data-dir: /srv/rke2", nil, "ignored 0"},
		{"flannel-backend: host-gw", nil, "ignored 0"},
		{"nonroot-devices: true", nil, "none 0, not judged"},
		{"nonroot-devices: true", lists, "restarts 7"},
		{"write-kubeconfig-mode: '0600'", lists, "restarts 3"},
		{"write-kubeconfig-mode: '0644'", lists, "weakens 3"},
		{"write-kubeconfig-mode: 'rw'", lists, "restarts 3, not judged"},
		{"etcd-snapshot-compress: true", lists, "ignored 0"},
		{"ingress-controller: [ingress-nginx, traefik]", nil, "restarts 3, not judged"},
		{"ingress-controller: [ingress-nginx, traefik]", lists, "restarts 3"},
		{"ingress-controller: [ingress-nginx, haproxy]", lists, "breaks 3"},
	}
	// Each case is a cluster of one plan. Each has a version of its own, and so a release of its own.
	var changes []made
	releases, clusters := object{}, object{}
	for i, c := range cases {
		name, version := fmt.Sprint("case-", i), fmt.Sprintf("v1.32.2+rke2r%d", i+1)
		before, after, stored := cluster(name), configured(name, object{"machine_global_config": c.setting}), onServer(name, object{})
		before["kubernetes_version"], after["kubernetes_version"], stored["spec"].(object)["kubernetesVersion"] = version, version, version
		releases[version], clusters["fleet-default/"+name] = c.release, stored
		changes = append(changes, edit("rancher2_cluster_v2."+name, before, after))
	}
	r := newRepository(t).write("plan.json", madePlan(changes...)).write("snapshot.json", savedLookups(3, map[string]object{
		"settings": {}, "admission_templates": {}, "releases/rke2": releases, "provisioning_clusters": clusters,
	}))
	_, got := r.check(fromSnapshot...)
	rows := strings.Split(outcomes(got), "; ")
	for i, c := range cases {
		if want := fmt.Sprint("case-", i, " ", c.want); !slices.Contains(rows, want) {
			t.Errorf("%s with %v: %q is not among %q", c.setting, c.release, want, rows)
		}
	}
}

func TestAMachineSettingThatHoldsAKeyIsNotPrinted(t *testing.T) {
	t.Parallel()
	after := configured("eu", object{"machine_global_config": "vpn-auth: name=tailscale,joinKey=CANARY-1"})
	_, got := newRepository(t).write("plan.json", madePlan(edit("rancher2_cluster_v2.eu", cluster("eu"), after))).check("--offline", "plan.json")
	equal(t, "printed", strings.Contains(string(must(json.Marshal(got))), "CANARY"), false)
}

func TestACloudProviderIsJudgedWithItsChartsValues(t *testing.T) {
	t.Parallel()
	const vCenter = ": {vCenter: {host: v.test, password: CANARY-1}}\n"
	for values, want := range map[string]string{
		"rancher-vsphere-cpi" + vCenter + "rancher-vsphere-csi" + vCenter: "none, judged",
		"rancher-vsphere-cpi" + vCenter:                                   "none, not judged",
		"rke2-calico: {}":                                                 "breaks, judged",
	} {
		after := configured("eu", object{"machine_global_config": "cloud-provider-name: rancher-vsphere", "chart_values": values})
		plan := madePlan(change("rancher2_cluster_v2.eu", []string{"create"}, nil, after))
		_, got := newRepository(t).write("plan.json", plan).check("--offline", "plan.json")
		judged := ", judged"
		if slices.Contains(got.Changes[0].Unjudged, "rke_config.machine_global_config.cloud-provider-name") {
			judged = ", not judged"
		}
		equal(t, values, string(got.Clusters[0].Effect)+judged, want)
	}
}

// onServer is what the server has of a cluster of three servers and four workers.
func onServer(name string, config object) object {
	config["machinePools"] = []object{
		{"name": "control", "quantity": 3, "etcdRole": true, "controlPlaneRole": true, "machineConfigRef": object{"kind": "Amazonec2Config", "name": name + "-control"}},
		{"name": "work", "quantity": 4, "workerRole": true, "machineConfigRef": object{"kind": "Amazonec2Config", "name": name + "-work"}},
	}
	return object{
		"metadata": object{"name": name, "namespace": "fleet-default"}, "status": object{"clusterName": "c-m-" + name},
		"spec": object{"kubernetesVersion": "v1.32.2+rke2r1", "rkeConfig": config},
	}
}

func TestAnEditedSecretHitsTheClustersThatReadIt(t *testing.T) {
	t.Parallel()
	data := func(resourceType, namespace, key string) made {
		before := object{"id": "local." + namespace + "/shared", "cluster_id": "local", "namespace": namespace, "name": "shared", "data": object{key: "CANARY-1"}}
		return edit(resourceType+".shared", before, object{"data": object{key: "CANARY-2"}})
	}
	secret := func(key string) made { return data("rancher2_secret_v2", "fleet-default", key) }
	credential := func(driver, key string) made {
		block := driver + "_credential_config"
		before := object{"id": "cattle-global-data:cc-1", "name": "cloud", block: []object{{key: "CANARY-1"}}}
		return edit("rancher2_cloud_credential.cloud", before, object{block: []object{{key: "CANARY-2"}}})
	}
	older := func(resourceType string, was, is object) []made {
		was["id"], was["project_id"], was["namespace_id"], was["name"] = "fleet-default:shared", "local:p-1", "fleet-default", "shared"
		return []made{edit(resourceType+".shared", was, is)}
	}
	olderSecret := older("rancher2_secret", object{"data": object{"password": "b2xk"}}, object{"data": object{"password": "bmV3"}})
	login := older("rancher2_registry", object{"registries": []object{{"password": "CANARY-1"}}}, object{"registries": []object{{"password": "CANARY-2"}}})
	registry := object{"registries": object{"configs": object{"r.test": object{"authConfigSecretName": "shared"}}}}
	file := func(kind string, dynamic bool, labels object) object {
		source := object{kind: object{"name": "shared", "items": []object{{"key": "policy", "dynamic": dynamic}}}}
		return object{"machineSelectorFiles": []object{{"machineLabelSelector": object{"matchLabels": labels}, "fileSources": []object{source}}}}
	}
	backup := func(name string) object { return object{"etcd": object{"s3": object{"cloudCredentialName": name}}} }
	cloudConfig := object{"machineSelectorConfig": []object{{"config": object{"cloud-provider-config": "secret://fleet-default:shared"}}}}
	inState := configured("us", object{"registries": []object{{"configs": []object{{"auth_config_secret_name": "shared", "tls_secret_name": nil}}}}})
	kept := change("rancher2_cluster_v2.us", []string{"no-op"}, inState, inState)
	const offline = -1
	for name, c := range map[string]struct {
		changes []made
		edition int
		config  object
		want    string
	}{
		"a registry's password":          {[]made{secret("password")}, 3, registry, "eu restarts 7"},
		"in the older type of secret":    {olderSecret, 3, registry, "eu restarts 7"},
		"in a registry credential":       {login, 3, registry, "eu restarts 7"},
		"a key that no registry reads":   {[]made{secret("note")}, 3, registry, "local none 0"},
		"a namesake in another place":    {[]made{data("rancher2_secret_v2", "edge", "password")}, 3, registry, "local none 0"},
		"a config map of the same name":  {[]made{data("rancher2_config_map_v2", "fleet-default", "password")}, 3, registry, "local none 0"},
		"a secret that nothing names":    {[]made{secret("password")}, 3, object{}, "local none 0"},
		"a file":                         {[]made{secret("policy")}, 3, file("secret", false, nil), "eu restarts 7, not judged"},
		"a file on the servers":          {[]made{data("rancher2_config_map_v2", "fleet-default", "policy")}, 3, file("configMap", false, object{"rke.cattle.io/control-plane-role": "true"}), "eu restarts 3, not judged"},
		"a dynamic file":                 {[]made{secret("policy")}, 3, file("secret", true, nil), "eu none 0, not judged"},
		"a cloud config":                 {[]made{secret("credential")}, 3, cloudConfig, "eu restarts 7, not judged"},
		"an older snapshot":              {[]made{secret("password")}, 2, object{}, "local none 0, not judged"},
		"an older one that has the name": {[]made{secret("password")}, 2, registry, "eu restarts 7, not judged"},
		"a namespace with no cluster":    {[]made{data("rancher2_secret_v2", "cattle-system", "password")}, 2, object{}, "local none 0"},
		"offline":                        {[]made{secret("password")}, offline, nil, "local none 0, not judged"},
		"offline, with a reader":         {[]made{secret("password"), kept}, offline, nil, "us restarts 7, not judged"},
		"a secret for backups":           {[]made{secret("secretKey")}, 3, backup("shared"), "eu restarts 3"},
		"an S3 credential":               {[]made{credential("s3", "secret_key")}, 0, backup("cattle-global-data:cc-1"), "eu restarts 3"},
		"an EC2 credential for backups":  {[]made{credential("amazonec2", "secret_key")}, 2, backup("cattle-global-data:cc-1"), "eu restarts 3"},
		"a credential for no backup":     {[]made{credential("s3", "secret_key")}, 2, backup("cattle-global-data:cc-2"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, arguments := newRepository(t).write("plan.json", madePlan(c.changes...)), []string{"--offline", "plan.json"}
			if c.edition != offline {
				arguments = fromSnapshot
				lookups := map[string]object{"settings": {}, "provisioning_clusters": {"fleet-default/eu": onServer("eu", maps.Clone(c.config))}}
				r.write("snapshot.json", savedLookups(c.edition, lookups))
			}
			printed, got := r.check(arguments...)
			printed.exits(0)
			equal(t, "clusters", outcomes(got), c.want)
		})
	}
	for driver, unjudged := range map[string]int{"amazonec2": 1, "s3": 1, "vsphere": 0} {
		key := map[int]string{1: "secret_key", 0: "password"}[unjudged]
		_, got := newRepository(t).write("plan.json", madePlan(credential(driver, key))).check("--offline", "plan.json")
		equal(t, "not judged offline, of "+driver, len(got.Changes[0].Unjudged), unjudged)
	}
}

func TestRanchersOwnAnnotationsOfAClusterAreNotJudged(t *testing.T) {
	t.Parallel()
	for annotation, unjudged := range map[string]int{
		"provisioning.cattle.io/rke2-prime-enabled": 1, "rancher.io/imported-cluster-version-management": 1,
		"field.cattle.io/description": 0, "example.test/owner": 0,
	} {
		annotated := edit("rancher2_cluster.eu", object{"id": "c-1", "name": "eu"}, object{"annotations": object{annotation: "true"}})
		_, got := newRepository(t).write("plan.json", madePlan(annotated)).check("--offline", "plan.json")
		equal(t, annotation, len(got.Changes[0].Unjudged), unjudged)
	}
}

func TestACloudConfigThatRancherMovedIsComparedWithTheLastApplied(t *testing.T) {
	t.Parallel()
	with := func(content string) object {
		config := "cloud-provider-name: harvester\ncloud-provider-config: " + string(must(json.Marshal(content)))
		return configured("eu", object{"machine_selector_config": []object{{"config": config}}})
	}
	const applied, renewed, moved = "user:\n  token: CANARY-1\n", "user:\n  token: CANARY-2\n", "secret://fleet-default:harvester-cloud-provider-config-abcde"
	update := func(before, after string) made {
		return change("rancher2_cluster_v2.eu", []string{"update"}, with(before), with(after))
	}
	for name, c := range map[string]struct {
		content          string
		drift            []made
		restarted, doubt int
	}{
		"the same content":  {applied, []made{update(applied, moved)}, 0, 0},
		"a renewed content": {renewed, []made{update(applied, moved)}, 7, 1},
		"no drift is shown": {applied, nil, 0, 1},
	} {
		plan := object{"format_version": "1.2", "terraform_version": "1.15.5", "resource_changes": []made{update(moved, c.content)}, "resource_drift": c.drift}
		_, got := newRepository(t).write("plan.json", string(must(json.Marshal(plan)))).check("--offline", "plan.json")
		equal(t, name+": restarted", got.Machines().Restarted, c.restarted)
		equal(t, name+": not judged", len(got.Changes[0].Unjudged)-len(got.Changes[0].Unchecked), c.doubt)
	}
}
