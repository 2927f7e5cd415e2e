package secret

import (
	"strings"
	"testing"
)

func readable(t *testing.T, vault *Vault, text string) string {
	t.Helper()
	vault.Redactor().Document(text, false)
	document, _ := vault.Readable(vault.Conceal(text))
	return WithoutDigests(document)
}

func TestWhatIsNoSecretInHelmValuesIsShown(t *testing.T) {
	for _, text := range []string{
		"replicas: 3\n",
		"automountServiceAccountToken: false\n",
		"use-proxy-protocol: \"true\"\n",
		"image: registry.test:5000/a/b:v1.2-RC1\n",
		"hosts:\n- '*.shop.test'\n",
		"memory: 1.5Gi\n",
		"schedule: 0 */4 * * MON-FRI\n",
		"cidr: fd00::/104\n",
		"kind: Namespace\nmetadata:\n  name: a\n---\nroleRef:\n  name: cluster-admin\n",
		`{"persistence":{"enabled":false}}`,
	} {
		if got := readable(t, NewVault(), text); got != text {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

// Each value that must stay hidden holds canary or 4711.
func TestAPublicKeyDoesNotLetASecretThrough(t *testing.T) {
	for _, text := range []string{
		"host: bob:canary@db",
		"host: https://hooks.test/services/canary",
		"hostname: Server=db;Password=canary",
		"storage: postgres://db/a?password=canary",
		"storage: 4711a9f3c2e1",
		"repository: https://packages.test/canary/helm",
		"registry: bob:canary",
		"mode: --token canary",
		"schedule: canary horse battery staple again",
		"logins: {operator: canary}",
		"passwords: {type: canary}",
		"apiKeys: {tag: canary}",
		"name: canary",
		"adminPin: 4711",
		"extraEnvVars: [{name: A, value: 4711}]",
		"{kind: Secret, stringData: {host: canary, port: 4711}}",
		"replicas: 1 # canary",
		"a: &canary 1\nb: *canary",
		"password: &a canary\nlicense: *a",
	} {
		if got := readable(t, NewVault(), text); got == "" || strings.Contains(got, "canary") || strings.Contains(got, "4711") {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}

func TestACopyOfASecretIsHiddenUnderAPublicKey(t *testing.T) {
	vault := NewVault()
	vault.Hide("Canary-4711")
	if got := readable(t, vault, "tag: Canary-4711"); got != "tag: (sensitive)\n" {
		t.Errorf("got %q", got)
	}
}

func TestADocumentThatIsMarkedAnywhereOrDoesNotParseIsNotReadable(t *testing.T) {
	vault := NewVault()
	vault.Redactor().Document("replicas: 3", true)
	for _, text := range []string{"replicas: 3", "{replicas", "- a"} {
		if got := readable(t, vault, text); got != "" {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}
