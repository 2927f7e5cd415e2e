package plan

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func poolValues(t *testing.T, text string) (values map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &values); err != nil {
		t.Fatal(err)
	}
	return values
}

// sketch reads "pool a: 3 ecw", with a letter for each role.
func sketch(pools Pools) string {
	var lines []string
	for _, pool := range pools {
		line := fmt.Sprintf("%s %s: %d ", pool.Noun, pool.Key, pool.Count)
		for i, held := range []bool{pool.Roles.Etcd, pool.Roles.ControlPlane, pool.Roles.Worker, pool.CountHidden} {
			if held {
				line += "ecw?"[i : i+1]
			}
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, ", ")
}

func TestPoolsOfEveryKindOfCluster(t *testing.T) {
	for values, want := range map[string]string{
		`{"rke_config": [{"machine_pools": [{"name": "a", "quantity": 3, "etcd_role": true, "worker_role": false}, {"name": "b"}]}]}`: "pool a: 3 e, pool b: 1",
		`{"rke_config": [{"machine_pools": [{"name": "a", "quantity": "(unknown)", "worker_role": "(unknown)"}, null]}]}`:             "pool a: 1 w?",
		`{"rke_config": [{"nodes": [{"address": "10.0.0.1", "role": ["controlplane", "etcd", null, {}]}]}]}`:                          "node 10.0.0.1: 1 ec",
		`{"eks_config_v2": [{"node_groups": [{"name": "a", "desired_size": 0}]}]}`:                                                    "node group a: 0 w",
		`{"aks_config_v2": [{"node_pools": [{"name": "a", "count": "4"}]}]}`:                                                          "node group a: 4 w",
		`{"gke_config_v2": [{"node_pools": [{"name": "a", "initial_node_count": 2, "config": [null]}]}]}`:                             "node group a: 2 w",
		`{"rke_config": [{"machine_pools": "(unknown)"}]}`:                                                                            "",
		`{"rke_config": "(unknown)", "eks_config_v2": [null], "aks_config_v2": []}`:                                                   "",
	} {
		change := Change{Type: "rancher2_cluster", Action: Create, After: poolValues(t, values)}
		if got := sketch(change.Pools().After); got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestALivePoolReadsAsItsPlan(t *testing.T) {
	change := Change{Type: "rancher2_cluster_v2", Before: poolValues(t, `{"rke_config": [{"machine_pools": [{
		"name": "a", "quantity": 3, "control_plane_role": true, "paused": true, "drain_before_delete": true, "cloud_credential_secret_name": "cc",
		"machine_config": [{"kind": "AzureConfig", "name": "nc"}], "taints": [{"key": "k", "value": null, "effect": "NoSchedule"}]}]}]}`)}
	live := LivePools(poolValues(t, `{"spec": {"rkeConfig": {"machinePools": [{
		"name": "a", "quantity": 3, "controlPlaneRole": true, "paused": true, "drainBeforeDelete": true, "cloudCredentialSecretName": "cc",
		"machineConfigRef": {"kind": "AzureConfig", "name": "nc"}, "taints": [{"key": "k", "effect": "NoSchedule"}]}]}}}`))
	if planned := change.Pools().Before; !reflect.DeepEqual(planned, live) {
		t.Errorf("the plan gives %+v, and the server %+v", planned[0], live[0])
	}
}

func TestMatchPools(t *testing.T) {
	const v2, aks = `{"rke_config": [{"machine_pools": [%s]}]}`, `{"aks_config_v2": [{"node_pools": [%s]}]}`
	for _, c := range []struct{ name, layout, before, after, want string }{
		{"a count changes", v2, `{"name": "a", "quantity": 3}`, `{"name": "a", "quantity": 2}`, "pool a: 2"},
		{"an unknown count stays", v2, `{"name": "a", "quantity": 3}`, `{"name": "a", "quantity": "(unknown)"}`, "pool a: 3"},
		{"a new pool of unknown size has a machine", v2, ``, `{"name": "a", "quantity": "(unknown)"}`, "pool a: 1"},
		{"an unknown name matches nothing", v2, `{"name": "a"}`, `{"name": "(unknown)"}`, "no match"},
		{"AKS scales the pool", aks, `{"name": "a", "count": 9}`, `{"name": "a", "count": 2, "enable_auto_scaling": true}`, "node group a: 9 w"},
		{"AKS starts a new pool at its count", aks, ``, `{"name": "a", "count": 2, "enable_auto_scaling": true}`, "node group a: 2 w"},
	} {
		change := Change{Action: Update, Before: poolValues(t, fmt.Sprintf(c.layout, c.before)), After: poolValues(t, fmt.Sprintf(c.layout, c.after))}
		change.Compare()
		got := "no match"
		if matched, ok := change.MatchPools(change.Pools()); ok {
			got = sketch(matched.After)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestANodePoolKeepsItsKeyUnlessReplaced(t *testing.T) {
	values := poolValues(t, `{"name": "a", "quantity": 2, "control_plane": true}`)
	for action, want := range map[Action]string{Update: "node pool np-1: 2 c", Replace: "node pool rancher2_node_pool.a: 2 c", Delete: ""} {
		change := Change{Type: "rancher2_node_pool", Address: "rancher2_node_pool.a", ID: "np-1", Action: action, Before: values, After: values}
		if got := sketch(change.Pools().After); got != want {
			t.Errorf("%s: got %q, want %q", action, got, want)
		}
	}
}

func TestRepeatedPoolsKeepTheirKinds(t *testing.T) {
	pools := plannedPools(poolValues(t, `{"rke_config": [{"machine_pools": [
		{"name": "a", "machine_config": [{"kind": "AzureConfig"}]}, {"name": "a", "machine_config": [{"kind": "LinodeConfig"}]},
		{"name": "a", "machine_config": [{"kind": "AzureConfig"}]}, {"name": "b", "machine_config": [{"kind": "(unknown)"}]}]}]}`))
	if got := pools.RepeatedKeys(); !slices.Equal(got, []string{"a"}) {
		t.Errorf("got the repeated keys %v", got)
	}
	if got := pools.ConfigKinds(); !slices.Equal(got, []string{"AzureConfig", "LinodeConfig"}) {
		t.Errorf("got the kinds %v", got)
	}
}
