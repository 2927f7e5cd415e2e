//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/cattleguard/cattleguard/internal/report"
)

// These are timed beside conftest.
var (
	largePlan       = workload{"large", 80, "%d changed clusters among other providers' resources", percent(60), (*workspace).fillLargePlan}
	changedClusters = workload{"changed", 1000, "%d changed clusters, twice as many live", percent(60), (*workspace).changeClusters}
	deletedClusters = workload{"deleted", 1000, "%d deleted clusters, twice as many live", percent(100), (*workspace).deleteClusters}
)

// workloads are timed at their size, and at a tenth of it.
var workloads = []workload{
	{"fleet", 10_000, changedClusters.title, changedClusters.hazards, changedClusters.fill},
	{"marked", 1000, "%d changed clusters, each with a marked value", changedClusters.hazards, (*workspace).changeMarkedClusters},
	{"gitrepos", 1000, "%d clusters relabelled, under a tenth as many GitRepos", percent(50), (*workspace).relabelClusters},
	{"renamed", 500, "%d pools renamed", justOne, func(w *workspace, size int) {
		w.editPools(size, "name", func(name string) any { return name + "-new" })
	}},
	{"configs", 500, "%d pools given new configs", justOne, func(w *workspace, size int) {
		w.editPools(size, "machine_config", func(name string) any { return machineConfig(name + "-new") })
	}},
	{"nodepools", 1000, "%d node pools shrunk", percent(100), (*workspace).shrinkNodePools},
	{"stacks", 300, "%d stacks that each edit a machine config, 2,000 live clusters", percent(100), (*workspace).editMachineConfigs},
	{"waivers", 2000, "%d waivers, each for a deleted app", percent(0), (*workspace).waiveDeletions},
	{"users", 5000, "%d users deleted with their bindings", percent(200), (*workspace).deleteUsers},
	{"bindings", 10_000, "%d new bindings", percent(0), (*workspace).bindGroups},
	{"more-bindings", 30_000, "%d new bindings", percent(0), (*workspace).bindGroups},
	{"quotas", 1000, "%d namespaces created under quotas", percent(0), (*workspace).createNamespaces},
	{"typos", 300, "%d missing namespaces, among ten times as many live ones", percent(100), (*workspace).mistypeNamespaces},
}

// fleetCases each change one cluster. Three of the five give a hazard.
var fleetCases = []string{"pool-grown", "pool-removed", "v2-flag-noise", "v2-label-only-stale", "cluster-removed"}

func (w *workspace) changeClusters(size int) { w.copyCases(size, fleetCases...) }

// changeMarkedClusters marks an ordinary value of each cluster, as a sensitive variable does.
func (w *workspace) changeMarkedClusters(size int) {
	w.changeClusters(size)
	for i, change := range w.plan.changes {
		if bytes.Contains(change, []byte(`"type":"rancher2_cluster_v2"`)) {
			w.plan.changes[i] = bytes.ReplaceAll(change, []byte(`_sensitive":{`), []byte(`_sensitive":{"fleet_namespace":true,`))
		}
	}
}

func (w *workspace) deleteClusters(size int) { w.copyCases(size, "cluster-removed") }

// copyCases puts size copies into the plan, and twice as many into live state.
func (w *workspace) copyCases(size int, names ...string) {
	var cases []*recordedCase
	for _, name := range names {
		cases = append(cases, loadCase(name, casePlan(name), w.recorded))
	}
	for i := range 2 * size {
		c := cases[i%len(cases)]
		if c.copyLive(w.live, i); i < size {
			c.copyPlan(w.plan, i)
		}
	}
}

func (w *workspace) fillLargePlan(size int) {
	w.changeClusters(size)
	for i := 0; w.plan.bytes < 50e6; i++ {
		w.plan.addInstance(i)
	}
}

// addInstance adds a resource of another provider to every section, as an update.
func (p *plan) addInstance(i int) {
	values := func(instanceType string) object {
		fields := object{
			"id": fmt.Sprintf("i-%017x", i), "instance_type": instanceType, "monitoring": true, "cpu_core_count": 4,
			"tags":              object{"Name": fmt.Sprint("node-", i), "team": "platform", "environment": "production"},
			"root_block_device": []object{{"volume_size": 100, "volume_type": "gp3", "encrypted": true, "kms_key_id": nil}},
		}
		for n := range 24 {
			fields[fmt.Sprint("attribute_", n)] = fmt.Sprintf("value-%d-%08x", n, i)
		}
		return fields
	}
	resource := func(fields object) json.RawMessage {
		name := fmt.Sprint("node_", i)
		fields["address"], fields["mode"], fields["type"], fields["name"] = "aws_instance."+name, "managed", "aws_instance", name
		return must(json.Marshal(fields))
	}
	mask := object{"tags": object{}, "root_block_device": []object{{}}}
	p.add(&p.prior, resource(object{"values": values("m6i.large"), "sensitive_values": mask}))
	p.add(&p.planned, resource(object{"values": values("m7i.large"), "sensitive_values": mask}))
	p.add(&p.blocks, resource(object{"expressions": object{"instance_type": object{"constant_value": "m7i.large"}}}))
	p.add(&p.changes, resource(object{"change": object{
		"actions": []string{"update"}, "before": values("m6i.large"), "after": values("m7i.large"),
		"after_unknown": object{}, "before_sensitive": mask, "after_sensitive": mask,
	}}))
}

func machineConfig(name string) []object { return []object{{"kind": "Amazonec2Config", "name": name}} }

func (w *workspace) editPools(size int, attribute string, edit func(pool string) any) {
	control := object{"name": "control", "quantity": 3, "etcd_role": true, "control_plane_role": true, "machine_config": machineConfig("control")}
	before, after := []object{control}, []object{control}
	stored := []object{{"name": "control", "quantity": 3, "etcdRole": true, "controlPlaneRole": true, "machineConfigRef": machineConfig("control")[0]}}
	for i := range size {
		name := fmt.Sprint("work-", i)
		pool := object{"name": name, "quantity": 2, "worker_role": true, "machine_config": machineConfig(name)}
		before, after = append(before, pool), append(after, with(pool, attribute, edit(name)))
		stored = append(stored, object{"name": name, "quantity": 2, "workerRole": true, "machineConfigRef": machineConfig(name)[0]})
		for _, config := range []string{name, name + "-new"} {
			w.exists("machine_configs/amazonec2config", "fleet-default/"+config, object{"fields": []string{"ami"}})
		}
	}
	cluster := object{
		"id": "fleet-default/wide", "name": "wide", "fleet_namespace": "fleet-default", "cluster_v1_id": "c-m-wide", "resource_version": "1",
		"kubernetes_version": "v1.32.2+rke2r1", "cloud_credential_secret_name": "cattle-global-data:cc-wide",
	}
	w.change("rancher2_cluster_v2", "wide", "update",
		with(cluster, "rke_config", []object{{"machine_pools": before}}), with(cluster, "rke_config", []object{{"machine_pools": after}}))
	w.exists("clusters", "c-m-wide", object{"name": "wide"})
	w.exists("provisioning_clusters", "fleet-default/wide", object{
		"metadata": object{"name": "wide", "namespace": "fleet-default", "resourceVersion": "1"},
		"spec":     object{"rkeConfig": object{"machinePools": stored}}, "status": object{"clusterName": "c-m-wide"},
	})
}

func (w *workspace) shrinkNodePools(size int) {
	for i := range size {
		cluster, name := fmt.Sprint("c-", i/5), fmt.Sprint("np-", i)
		id := cluster + ":" + name
		pool := object{"id": id, "name": name, "cluster_id": cluster, "quantity": 3, "worker": true}
		w.change("rancher2_node_pool", name, "update", pool, with(pool, "quantity", 2))
		w.exists("clusters", cluster, object{"name": cluster})
		w.exists("node_pools", id, object{"name": name, "clusterId": cluster, "quantity": 3, "worker": true})
		for node := range 3 {
			w.exists("nodes", fmt.Sprint(id, "-", node), object{"clusterId": cluster, "nodePoolId": id, "worker": true})
		}
	}
}

// waiveDeletions accepts each finding with the waiver that the report offers.
func (w *workspace) waiveDeletions(size int) {
	for i := range size {
		name := fmt.Sprint("app-", i)
		w.change("rancher2_app_v2", name, "delete", object{"id": "local.apps/" + name, "name": name, "namespace": "apps", "cluster_id": "local"}, nil)
		w.exists("apps/local", "apps/"+name, object{"metadata": object{"name": name, "namespace": "apps"}})
	}
	w.save()
	var waivers strings.Builder
	for _, finding := range reportOf(w.workload.command(w.bench)).Findings {
		waivers.WriteString(strings.TrimPrefix(finding.Waiver, "waivers:\n"))
	}
	w.write(".cattleguard.yaml", []byte("waivers:\n"+strings.ReplaceAll(waivers.String(), "Say here why this is intended", "Retired")))
	if got := reportOf(w.workload.command(w.bench)); got.Verdict != report.Pass || len(got.Waived) != size {
		panic(fmt.Sprintf("%d of %d deletions are waived", len(got.Waived), size))
	}
}

func (w *workspace) deleteUsers(size int) {
	for i := range size {
		user := fmt.Sprint("u-", i)
		w.change("rancher2_user", user, "delete", object{"id": user, "username": user, "enabled": true}, nil)
		w.change("rancher2_global_role_binding", user, "delete", object{"id": "grb-" + user, "user_id": user, "global_role_id": "user"}, nil)
		w.exists("users", user, object{"username": user, "enabled": true, "principalIds": []string{"local://" + user}})
		w.exists("global_role_bindings", "grb-"+user, object{"userId": user, "globalRoleId": "user"})
	}
}

func (w *workspace) editMachineConfigs(size int) {
	edited := loadCase("machine-config-edited", casePlan("machine-config-edited"), w.recorded)
	for i := range 2000 {
		if edited.copyLive(w.live, i); i < size {
			own := newPlan()
			edited.copyPlan(own, i)
			w.write(fmt.Sprint(i, "/plan.json"), own.encode())
		}
	}
}

func (w *workspace) createNamespaces(size int) {
	for i := range size {
		project, name := fmt.Sprint("local:p-", i/100), fmt.Sprint("team-", i)
		quota := []object{{"limit": []object{{"limits_cpu": "500m", "limits_memory": "1Gi"}}}}
		w.change("rancher2_namespace", name, "create", nil, object{"name": name, "project_id": project, "resource_quota": quota})
		w.exists("projects", project, object{
			"name": project, "clusterId": "local",
			"resourceQuota":                 object{"limit": object{"limitsCpu": "64", "limitsMemory": "128Gi"}},
			"namespaceDefaultResourceQuota": object{"limit": object{"limitsCpu": "1", "limitsMemory": "1Gi"}},
		})
	}
}

// relabelClusters gives each cluster a new owner, and takes every second one out of its site's GitRepo.
// No two clusters have the same labels, and the GitRepos name their targets in each of Fleet's ways.
func (w *workspace) relabelClusters(size int) {
	sites := size / 10
	for i := range sites {
		site := fmt.Sprint("site-", i)
		selector, metadata := object{"matchLabels": object{"env": "prod", "site": site}}, object{"name": site, "namespace": "fleet-default"}
		target := []object{
			{"clusterSelector": selector},
			{"clusterSelector": object{"matchExpressions": []object{{"key": "site", "operator": "In", "values": []string{site}}}}},
			{"clusterGroup": site},
		}[i%3]
		w.exists("cluster_groups", "fleet-default/"+site, object{"metadata": metadata, "spec": object{"selector": selector}})
		w.exists("git_repos", "fleet-default/"+site, object{"metadata": metadata, "spec": object{"targets": []object{target, {"clusterName": "canary"}}}})
	}
	for i := range size {
		name := fmt.Sprint("shop-", i)
		labels := object{"env": "prod", "site": fmt.Sprint("site-", i%sites), "shop": name, "owner": "retail"}
		edited := with(labels, "owner", "stores")
		if i%2 == 0 {
			delete(edited, "site")
		}
		cluster := object{
			"id": "fleet-default/" + name, "name": name, "fleet_namespace": "fleet-default", "cluster_v1_id": "c-m-" + name, "resource_version": "1",
			"kubernetes_version": "v1.32.2+rke2r1",
		}
		w.change("rancher2_cluster_v2", name, "update", with(cluster, "labels", labels), with(cluster, "labels", edited))
		w.exists("clusters", "c-m-"+name, object{"name": name})
		w.exists("provisioning_clusters", "fleet-default/"+name, object{
			"metadata": object{"name": name, "namespace": "fleet-default", "resourceVersion": "1", "labels": labels},
			"spec":     object{}, "status": object{"clusterName": "c-m-" + name},
		})
	}
}

func (w *workspace) bindGroups(size int) {
	for i := range size {
		project, name := fmt.Sprint("local:p-", i/10), fmt.Sprint("team-", i)
		w.create("rancher2_project_role_template_binding", name, object{
			"name": name, "project_id": project, "role_template_id": "project-member", "group_principal_id": fmt.Sprint("github_team://", i), "timeouts": nil,
		})
		w.exists("projects", project, object{"name": project, "clusterId": "local"})
	}
}

// mistypeNamespaces puts each new secret in a namespace whose name lacks a letter.
func (w *workspace) mistypeNamespaces(size int) {
	for i := range 10 * size {
		name := fmt.Sprintf("team-%d-%s", i, []string{"production", "staging", "testing"}[i%3])
		w.exists("namespaces/local", name, object{"metadata": object{"name": name}})
		if i%10 == 0 {
			w.create("rancher2_secret_v2", name, object{"name": "registry", "cluster_id": "local", "namespace": name[:len(name)-1], "type": "Opaque"})
		}
	}
}
