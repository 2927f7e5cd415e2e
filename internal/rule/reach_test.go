package rule

import (
	"slices"
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

func TestALookupIsMadeInsideTheClustersThatAChangeReaches(t *testing.T) {
	type object = rancher.Object
	provisioned := func(id, template, config string) object {
		pools := []any{object{"machineConfigRef": object{"name": config}}}
		return object{
			"metadata": object{"namespace": "fleet-default"}, "status": object{"clusterName": id},
			"spec": object{liveTemplate: template, "rkeConfig": object{"machinePools": pools}},
		}
	}
	lists := map[string]rancher.List{
		rancher.ProvisioningClusters: {Status: rancher.OK, Items: map[string]object{"a": provisioned("c-a", "strict", "nc-a"), "b": provisioned("c-b", "", "nc-b")}},
		rancher.Clusters: {Status: rancher.OK, Items: map[string]object{
			"c-rke1": {liveTemplate: "strict", "rancherKubernetesEngineConfig": object{}}, "c-imported": {liveTemplate: "strict"},
		}},
	}
	inPlan := &plan.Change{Type: "rancher2_cluster_v2", Action: plan.NoOp, Before: object{"cluster_v1_id": "c-planned", plannedTemplate: "strict"}}
	rules := []*Rule{{Details: Details{Triggers: []Trigger{{Types: []string{"*"}, Lookups: []string{"workloads"}}}}}}
	for _, c := range []struct {
		change plan.Change
		want   []string
	}{
		{plan.Change{Type: templateType, ID: "strict"}, []string{"c-a", "c-planned", "c-rke1"}},
		{plan.Change{Type: templateType, ID: "unused"}, nil},
		{plan.Change{Type: machineConfigType, ID: "fleet-default/nc-b"}, []string{"c-b"}},
		{plan.Change{Type: "rancher2_cluster_v2", Before: object{"cluster_v1_id": "c-a"}}, []string{"c-a"}},
		{plan.Change{Type: "rancher2_cluster_v2"}, nil},
		{plan.Change{Type: "rancher2_cluster", ID: "c-rke1", Before: object{}}, []string{"c-rke1"}},
		{plan.Change{Type: "rancher2_namespace", Cluster: "c-b"}, []string{"c-b"}},
	} {
		c.change.Address, c.change.Action = c.change.Type+".a", plan.Update
		tasks := Tasks(rules, []*plan.Plan{{Changes: []*plan.Change{inPlan, &c.change}}}, nil)
		var got []string
		for _, request := range Requests(Reach(tasks, lists)...) {
			if request.Name == "workloads" {
				got = append(got, request.Scope)
			}
		}
		if gaps := tasks[0].Gaps(lists, nil); !slices.Equal(got, c.want) || (len(gaps) > 0) != (c.want != nil) {
			t.Errorf("%s %s: read %v with the gaps %v, want %v", c.change.Type, c.change.ID, got, gaps, c.want)
		}
	}
}
