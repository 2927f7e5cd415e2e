//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
)

// workload is a kind of large change. It is timed at its size, and at a tenth of that.
type workload struct {
	name, title string
	size        int
	fill        func(w *workspace, size int)
}

var workloads = []workload{
	{"renamed", "pools renamed", 500, func(w *workspace, size int) {
		w.editPools(size, "name", func(name string) any { return name + "-new" })
	}},
	{"configs", "pools given new configs", 500, func(w *workspace, size int) {
		w.editPools(size, "machine_config", func(name string) any { return machineConfig(name + "-new") })
	}},
	{"nodepools", "node pools shrunk", 1000, (*workspace).shrinkNodePools},
	{"waivers", "waivers, each for a deleted app", 2000, (*workspace).waiveDeletions},
	{"users", "users deleted with their bindings", 5000, (*workspace).deleteUsers},
	{"stacks", "stacks that each edit a machine config, 2,000 live clusters", 300, (*workspace).editMachineConfigs},
	{"quotas", "namespaces created under quotas", 1000, (*workspace).createNamespaces},
}

func (l workload) folder(size int) string { return fmt.Sprint(l.name, "-", size) }

// workspace is a folder of stacks that is being written, with its live state.
type workspace struct {
	bench
	folder   string
	recorded []byte
	plan     *plan
	live     *rancher.Snapshot
}

func (b bench) generateWorkloads(recorded []byte) {
	for _, l := range workloads {
		for _, size := range []int{l.size / 10, l.size} {
			w := &workspace{b, l.folder(size), recorded, newPlan(), newSnapshot(recorded)}
			check(os.RemoveAll(b.path(w.folder)))
			l.fill(w, size)
			w.save()
		}
	}
}

func (w *workspace) write(name string, content []byte) {
	file := w.path(w.folder, name)
	check(os.MkdirAll(filepath.Dir(file), 0o755))
	check(os.WriteFile(file, content, 0o644))
}

func (w *workspace) save() {
	if len(w.plan.changes) > 0 {
		w.write("plan.json", w.plan.encode())
	}
	check(os.WriteFile(w.path(w.folder+".snapshot"), must(json.Marshal(w.live)), 0o644))
}

func (w *workspace) change(resourceType, key, action string, before, after object) {
	w.plan.add(&w.plan.changes, must(json.Marshal(object{
		"address": fmt.Sprintf("%s.all[%q]", resourceType, key), "mode": "managed", "type": resourceType, "name": "all", "index": key,
		"change": object{"actions": []string{action}, "before": before, "after": after},
	})))
}

// exists puts an object into live state, in the form that JSON would give it.
func (w *workspace) exists(lookup, id string, fields object) {
	if w.live.Lookups[lookup].Items == nil {
		w.live.Lookups[lookup] = rancher.List{Status: rancher.OK, Items: map[string]rancher.Object{}}
	}
	w.live.Lookups[lookup].Items[id] = fields
}

func with(values object, name string, value any) object {
	edited := maps.Clone(values)
	edited[name] = value
	return edited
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
	for _, finding := range w.report(w.folder, w.folder+".snapshot").Findings {
		waivers.WriteString(strings.TrimPrefix(finding.Waiver, "waivers:\n"))
	}
	w.write(".cattleguard.yaml", []byte("waivers:\n"+strings.ReplaceAll(waivers.String(), "Say here why this is intended", "Retired")))
	if got := w.report(w.folder, w.folder+".snapshot"); got.Verdict != report.Pass || len(got.Waived) != size {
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
