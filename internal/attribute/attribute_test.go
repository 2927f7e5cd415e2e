package attribute

import (
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/provider"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

func tables(t *testing.T) *Tables {
	t.Helper()
	loaded, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

// Only what rules judge of an RKE1 cluster is classed.
func isRKE1(resourceType, path string) bool {
	return resourceType == "rancher2_cluster" && strings.HasPrefix(path, "rke_config.")
}

func TestEveryCurrentTypeHasATable(t *testing.T) {
	all := tables(t)
	for _, resourceType := range provider.CurrentTypes() {
		if !all.Has(resourceType) {
			t.Errorf("%s has no table", resourceType)
		}
	}
}

func TestEveryAttributeInTheSchemaIsClassed(t *testing.T) {
	all := tables(t)
	for _, resourceType := range all.Types() {
		if !slices.Contains(provider.Types(), resourceType) {
			t.Errorf("%s is no type of the provider", resourceType)
		}
		for _, path := range provider.Attributes(resourceType) {
			// A YAML string is classed by its keys.
			hasKeys := slices.ContainsFunc(all.Paths(resourceType), func(row string) bool { return strings.HasPrefix(row, path+".") })
			if _, classed := all.Find(resourceType, path); !classed && !hasKeys && !isRKE1(resourceType, path) {
				t.Errorf("%s.%s has no row", resourceType, path)
			}
		}
	}
}

func TestEveryRowIsSound(t *testing.T) {
	all := tables(t)
	// Anything worse needs a finding, and so a rule.
	routine := []report.Effect{"revokes", "grants", report.Restarts, "ignored", report.None, Unjudged}
	for resourceType, rows := range all.rows {
		for path, row := range rows {
			name := resourceType + "." + path
			if !slices.Contains(routine, row.Effect) || row.Text == "" {
				t.Errorf("%s needs a text, and one of the effects %s", name, routine)
			}
			if slices.Contains([]string{"all", "servers", "etcd", "pool", "none"}, row.Machines) != (row.Effect == report.Restarts) {
				t.Errorf("%s must name machines if, and only if, it restarts them", name)
			}
		}
	}
}

func TestNothingIsHarmlessByDefault(t *testing.T) {
	all := tables(t)
	for _, resourceType := range all.Types() {
		for _, path := range []string{"brand_new", "rke_config.brand_new", "rke_config.machine_pools.brand_new", "rke_config.machine_global_config.brand-new"} {
			if row, classed := all.Find(resourceType, path); classed && !strings.HasSuffix(resourceType, "_machine_config_v2") {
				t.Errorf("%s.%s is classed as %s", resourceType, path, row.Effect)
			}
		}
	}
}

func TestExplain(t *testing.T) {
	all := tables(t)
	library, err := rule.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"kubelet-arg": "rancher2_cluster_v2.rke_config.machine_global_config.kubelet-arg.*\n  restarts: ",
		"rancher2_cluster_v2.rke_config[0].machine_pools[1].quantity": "machines-removed",
		"rancher2_machine_config_v2.amazonec2_config.ami":             "machines-rebuilt",
		"rke_config.etcd": "rke_config.etcd.s3_config.bucket",
		"rancher2_user":   "rancher2_user.password",
	} {
		if got := all.Explain(name, library.Rules); !strings.Contains(got, want) {
			t.Errorf("%s gives %q, which lacks %q", name, got, want)
		}
	}
	if got := all.Explain("rancher2_cluster_v2.no_such", library.Rules); got != "" {
		t.Errorf("an unknown attribute gives %q", got)
	}
}
