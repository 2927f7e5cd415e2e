package plan_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/secret"
)

type object = map[string]any

const marker = "MARK3R"

var secrets = rapid.Custom(func(t *rapid.T) string {
	return rapid.StringN(0, 5, -1).Draw(t, "before") + marker + rapid.StringN(2, 30, -1).Draw(t, "after")
})

// bury puts a leaf at a random depth, and returns the value with the mask that marks it or a parent.
func bury(t *rapid.T, leaf any) (value, mask any) {
	value, mask = leaf, true
	for _, step := range rapid.SliceOfN(rapid.SampledFrom([]string{"list", "map", "marked"}), 0, 4).Draw(t, "path") {
		switch step {
		case "list":
			value, mask = []any{"plain", value}, []any{false, mask}
		case "map":
			value, mask = object{"inner": value, "other": 1}, object{"inner": mask}
		case "marked":
			mask = true
		}
	}
	return value, mask
}

// plantedValues gives a resource with value in one of the places where a secret can be.
func plantedValues(t *rapid.T, value string) (values object, mask any) {
	buried, marks := bury(t, value)
	encoded, _ := json.Marshal(value)
	switch place := rapid.SampledFrom([]string{"marked", "named", "flag", "yaml", "command"}).Draw(t, "place"); place {
	case "marked":
		return object{"anything": buried}, object{"anything": marks}
	case "named":
		name := rapid.SampledFrom([]string{"kube_config", "values", "chart_values", "secret_key", "password", "data", "user_data"}).Draw(t, "name")
		return object{"block": []any{object{name: value}}}, false
	case "flag":
		return object{"args": []any{"etcd-s3-secret-key=" + value}}, false
	case "yaml":
		return object{"machine_global_config": "cni: calico\netcd-s3-secret-key: " + string(encoded)}, false
	}
	return object{"cluster_registration_token": []any{object{"node_command": "sh --token " + value, "manifest_url": "https://x/" + value}}}, false
}

func plantedPlan(t *rapid.T) object {
	before, beforeMask := plantedValues(t, secrets.Draw(t, "old"))
	after, afterMask := before, beforeMask
	if rapid.Bool().Draw(t, "edited") {
		after, afterMask = plantedValues(t, secrets.Draw(t, "new"))
	}
	variable, token := secrets.Draw(t, "variable"), secrets.Draw(t, "token")
	output, outputMask := bury(t, secrets.Draw(t, "output"))
	resource := func(fields object) []object {
		fields["address"], fields["mode"], fields["type"], fields["name"] = "rancher2_cluster_v2.a", "managed", "rancher2_cluster_v2", "a"
		return []object{fields}
	}
	change := resource(object{"change": object{
		"actions": []string{"update"}, "before": before, "after": after, "before_sensitive": beforeMask, "after_sensitive": afterMask,
	}})
	state := func(values, mask any) object {
		return object{"root_module": object{"resources": resource(object{"values": values, "sensitive_values": mask})}}
	}
	return object{
		"format_version": "1.2", "errored": rapid.Bool().Draw(t, "errored"),
		"variables":        object{"v": object{"value": variable}},
		"resource_changes": change, "resource_drift": change,
		"planned_values": state(after, afterMask), "prior_state": object{"values": state(before, beforeMask)},
		"output_changes": object{"o": object{"after": output, "after_sensitive": outputMask}},
		"configuration": object{
			"provider_config": object{"rancher2": object{"name": "rancher2", "expressions": object{"token_key": object{"constant_value": token}}}},
			"root_module": object{
				"variables": object{"v": object{"sensitive": true, "default": secrets.Draw(t, "default")}},
				// Terraform does not mark a literal, even one that holds a secret's copy.
				"resources": resource(object{"expressions": object{"description": object{"constant_value": "see " + variable}}}),
			},
		},
	}
}

func TestNoPlantedSecretReachesAPolicy(t *testing.T) {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		text, _ := json.Marshal(plantedPlan(t))
		for _, whole := range []bool{false, true} {
			vault := secret.NewVault()
			plans, err := plan.Read(strings.NewReader(string(text)), plan.Options{Vault: vault, Whole: whole})
			if err != nil {
				t.Fatal(err)
			}
			world := &engine.World{Plans: plans, Stacks: []string{"test"}}
			seen, _ := world.Document(0, nil, vault)
			if whole {
				seen, _ = world.WholePlan(0, vault)
			}
			if strings.Contains(string(seen), marker) || !strings.Contains(string(seen), "(sensitive:") {
				t.Fatalf("a policy sees %s", seen)
			}
		}
	})
}
