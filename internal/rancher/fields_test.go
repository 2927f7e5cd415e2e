package rancher

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

func TestOnlySettingsThatChecksCompareKeepTheirValues(t *testing.T) {
	server := ranchertest.Start(t, ranchertest.Minimal().Add("/v3/settings",
		`{"id": "password-min-length", "value": "16"}`, `{"id": "custom", "source": "env", "value": "CANARY", "default": "CANARY"}`))
	got := read(t, server, DefaultTimeouts, allSettings)[allSettings].Items
	if got["password-min-length"]["value"] != "16" || got["custom"]["source"] != "env" || strings.Contains(fmt.Sprint(got), "CANARY") {
		t.Errorf("kept %v", got)
	}
}

func TestReducedFieldsKeepNoContent(t *testing.T) {
	for name, c := range map[string]struct{ lookup, from, want string }{
		"registry secrets under any host": {
			"provisioning_clusters",
			`{"spec":{"rkeConfig":{"registries":{"configs":{"a.test":{"authConfigSecretName":"pull","caBundle":"CANARY"},"b.test":null}}}}}`,
			`{"spec":{"rkeConfig":{"registries":{"configs":{"a.test":{"authConfigSecretName":"pull"}}}}}}`,
		},
		"the sources of files": {
			"provisioning_clusters",
			`{"spec":{"rkeConfig":{"machineSelectorFiles":[{"fileSources":[{"secret":{"name":"audit","items":[{"key":"k","hash":"CANARY"}]}}]}]}}}`,
			`{"spec":{"rkeConfig":{"machineSelectorFiles":[{"fileSources":[{"secret":{"items":[{"key":"k"}],"name":"audit"}}]}]}}}`,
		},
		"only the presence of user data": {
			"provisioning_clusters",
			`{"spec":{"rkeConfig":{"machinePools":[{"userdata":{"inlineUserdata":"CANARY"}},{"userdata":{}},{"userdata":null,"paused":true}]}}}`,
			`{"spec":{"rkeConfig":{"machinePools":[{"userdata":true},{},{"paused":true}]}}}`,
		},
		"only the presence of the webhook's customization": {
			"provisioning_clusters",
			`{"spec":{"webhookDeploymentCustomization":{"replicaCount":2}}}`,
			`{"spec":{"webhookDeploymentCustomization":true}}`,
		},
		"a cloud config only where it names a secret": {
			"provisioning_clusters",
			`{"spec":{"rkeConfig":{"machineGlobalConfig":{"cloud-provider-config":"secret://a:b\nCANARY"},` +
				`"machineSelectorConfig":[{"config":{"cloud-provider-config":"secret://a:b"}}]}}}`,
			`{"spec":{"rkeConfig":{"machineGlobalConfig":{},"machineSelectorConfig":[{"config":{"cloud-provider-config":"secret://a:b"}}]}}}`,
		},
		"the names of a release's settings": {
			"releases",
			`{"serverArgs":{"disable":{"type":"array"},"cni":{"type":"array"}},"agentArgs":null}`,
			`{"serverArgs":["cni","disable"]}`,
		},
		"rules in any namespace": {
			"global_roles",
			`{"inheritedNamespacedRules":{"kube-system":[{"verbs":["*"],"resourceNames":["x"]}]}}`,
			`{"inheritedNamespacedRules":{"kube-system":[{"verbs":["*"]}]}}`,
		},
	} {
		var from Object
		if err := json.Unmarshal([]byte(c.from), &from); err != nil {
			t.Fatal(name, err)
		}
		lookup, _ := Find(c.lookup)
		if got, _ := json.Marshal(lookup.keeper()(from), json.Deterministic(true)); string(got) != c.want {
			t.Errorf("%s: kept %s", name, got)
		}
	}
}

func TestAListSaysWhichFieldsItsSnapshotLacks(t *testing.T) {
	for _, c := range []struct {
		stated   int
		lookup   string
		outdated bool
		edition  int
	}{
		{0, "provisioning_clusters", true, 1},
		{2, "provisioning_clusters", false, 2},
		{3, "provisioning_clusters", false, 3},
		{4, "provisioning_clusters", false, 0},
		{0, "global_roles", false, 1},
		{0, Clusters, true, 1},
		{2, Clusters, false, 2},
		{0, "node_pools", false, 0},
	} {
		file := filepath.Join(t.TempDir(), "snapshot.json")
		saved := fmt.Sprintf(`{"kind": %q, "version": 1, "edition": %d, "taken_at": "2026-01-01T00:00:00Z", "lookups": {%q: {"status": "ok", "items": {}}}}`,
			snapshotKind, c.stated, c.lookup)
		if err := os.WriteFile(file, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		source, err := OpenSnapshot(file, time.Now(), 0)
		if err != nil {
			t.Fatal(err)
		}
		got := source.Read(t.Context(), []Request{{Name: c.lookup}}).Lists[c.lookup]
		if got.Outdated != c.outdated || got.Edition != c.edition {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
