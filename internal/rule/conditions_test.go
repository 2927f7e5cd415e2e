package rule

import (
	"encoding/json"
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
)

func TestAUsualChangeMeetsNoCondition(t *testing.T) {
	cluster := func(rke string) (values map[string]any) {
		if err := json.Unmarshal([]byte(`{"rke_config": [`+rke+`]}`), &values); err != nil {
			t.Fatal(err)
		}
		return values
	}
	const web = `{"name": "web", "quantity": 2}`
	for after, want := range map[string]string{
		`{"machine_pools": [{"name": "new"}, {"name": "web", "quantity": 3}]}`:                                   "",
		`{"machine_pools": [{"name": "web", "quantity": 1}]}`:                                                    "machines go",
		`{"machine_pools": [{"name": "web", "quantity": 2, "machine_config": [{"name": "other"}]}]}`:             "machines go",
		`{"machine_pools": [` + web + `], "upgrade_strategy": [{"worker_drain_options": [{"enabled": false}]}]}`: "",
		`{"machine_pools": [` + web + `], "upgrade_strategy": [{"worker_drain_options": [{"enabled": true}]}]}`:  "restarts drain",
	} {
		change := &plan.Change{Type: "rancher2_cluster_v2", Before: cluster(`{"machine_pools": [` + web + `]}`), After: cluster(after)}
		for name, holds := range changeConditions {
			if holds(change) != (name == want) {
				t.Errorf("%q is %v for %s", name, holds(change), after)
			}
		}
	}
}
