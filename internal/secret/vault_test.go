package secret

import (
	"reflect"
	"strings"
	"testing"
)

func TestDigestsCompareWithinARunOnly(t *testing.T) {
	vault := NewVault()
	first := vault.Hide("hunter2")
	if !IsDigest(first) || vault.Hide("hunter2") != first || vault.Hide("hunter3") == first || NewVault().Hide("hunter2") == first {
		t.Error("a digest must be the same for the same secret in the same run, and otherwise differ")
	}
}

func TestDisplay(t *testing.T) {
	vault := NewVault()
	for _, value := range []string{"Password1", "Password1-longer", "short"} {
		vault.Hide(value)
	}
	for text, want := range map[string]string{
		"a Password1-longer, Password1Password1": "a (sensitive), (sensitive)(sensitive)",
		"a shortcut " + vault.Hide("short"):      "a shortcut (sensitive)",
	} {
		if got := vault.Display(text); got != want {
			t.Errorf("%q shows as %q, want %q", text, got, want)
		}
	}
}

func TestWhatRulesNeedStaysReadable(t *testing.T) {
	vault := NewVault()
	values := map[string]any{
		"cloud_credential_secret_name": "cattle-global-data:cc-1",
		"secret":                       []any{map[string]any{"name": "registry"}},
		"chart_values":                 "production",
		"machine_global_config":        "kube-apiserver-arg:\n- audit-log-path=-\ntoken: Hunter2-hunter2\n",
	}
	vault.Redactor().Resource("rancher2_cluster_v2", values)
	shown := func(name string) string { return vault.Display(values[name].(string)) }
	got := []any{shown("cloud_credential_secret_name"), values["secret"], shown("chart_values"), vault.Display("cluster production")}
	want := []any{"cattle-global-data:cc-1", []any{map[string]any{"name": "registry"}}, "(sensitive)", "cluster production"}
	if config := shown("machine_global_config"); !reflect.DeepEqual(got, want) || !strings.Contains(config, "audit-log-path=-") || strings.Contains(config, "unter") {
		t.Errorf("got %v and %q", got, config)
	}
}
