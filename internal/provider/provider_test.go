package provider

import (
	"slices"
	"testing"
)

func TestEveryCurrentTypeIsListed(t *testing.T) {
	for _, resourceType := range CurrentTypes() {
		if !slices.Contains(Types(), resourceType) {
			t.Errorf("types.txt lacks %s", resourceType)
		}
	}
}

func TestFields(t *testing.T) {
	for resourceType, want := range map[string]Field{
		"rancher2_secret":       {Path: "data", Kind: Map, Required: true, Sensitive: true},
		"rancher2_cluster_sync": {Path: "nodes.hostname", Kind: String, Computed: true, ReadOnly: true},
		"rancher2_catalog_v2":   {Path: "refresh_interval", Kind: Number, Computed: true},
		"rancher2_registry":     {Path: "registries", Kind: Blocks, Required: true},
		"rancher2_cluster_v2":   {Path: "rke_config", Kind: Block},
		"rancher2_user":         {Path: "timeouts", Kind: Object},
	} {
		if !slices.Contains(Fields(resourceType), want) {
			t.Errorf("%s lacks %+v", resourceType, want)
		}
	}
}

func TestMayHave(t *testing.T) {
	for _, c := range []struct {
		name, resourceType, path string
		want                     bool
	}{
		{"gone in 15", "rancher2_cluster", "rke_config.nodes", true},
		{"new in 14", "rancher2_project", "resource_quota.project_limit.extended", true},
		{"new in 15", "rancher2_global_role", "inherited_namespaced_rules.rules.verbs", true},
		{"a map's key", "rancher2_namespace", "labels.team", true},
		{"a type that was gone by 13", "rancher2_node_template", "anything", true},
		{"a slip", "rancher2_global_role", "inherited_namespace_rules", false},
	} {
		if got := MayHave(c.resourceType, c.path); got != c.want {
			t.Errorf("%s: MayHave(%s, %s) = %t", c.name, c.resourceType, c.path, got)
		}
	}
}
