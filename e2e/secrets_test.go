package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

// leaker quotes everything that a policy is shown.
const leaker = `# METADATA
# title: Quotes its input
# custom: {triggers: [{types: ["*"], actions: [no-op, create, update, delete, replace], evidence: [clusters, users]}]}
package cattleguard.rules.leaker

findings contains {"severity": "warning", "message": json.marshal(input), "evidence": [base64.encode(json.marshal(input.changes))]}
`

// run fails the test on CANARY, which every recorded secret holds.
func TestNoRecordedSecretIsPrinted(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/rule.rego", leaker).write("policy/main.rego", "package main\nwarn contains json.marshal(input)")
	for _, entry := range must(os.ReadDir("../testdata/cases")) {
		contains(t, planOf(entry.Name()), "CANARY")
		r.stack("envs/"+entry.Name(), entry.Name())
	}
	r.write("envs/modules/plan.json", read("../testdata/modules/plan.json"))
	r.connect()
	r.run("input", "--policy", "policy", "envs").exits(0).says("(sensitive:")
	r.run("input", "--conftest", "envs").exits(0).says("(sensitive:")
	r.run("check", "--policy", "policy", "--output", "json=out/a", "--output", "markdown=out/b", "--output", "sarif=out/c", "--output", "junit=out/d", "envs").exits(1)
	for _, file := range []string{"a", "b", "c", "d"} {
		contains(t, r.read("out/"+file), "leaker")
		lacks(t, r.read("out/"+file), "CANARY", "(sensitive:")
	}
}

func TestNoSecretFromTheServerIsPrinted(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "cluster-removed").write("policy/rule.rego", leaker)
	server := r.connect()
	secrets := `"caCert": "CANARY", "password": "CANARY", "annotations": {"note": "CANARY"}, "spec": {"values": {"a": "CANARY"},
		"rkeConfig": {"machineGlobalConfig": {"token": "CANARY", "kube-apiserver-arg": ["oidc-client-secret=CANARY"]}}}`
	for _, path := range []string{"/v3/users", "/v3/cloudcredentials", "/v1/", "/k8s/clusters/local/v1/"} {
		server.Override(path, ranchertest.Answer(200, `{"data": [{"id": "x", "name": "seen with `+r.env["RANCHER_TOKEN_KEY"]+`", `+secrets+`}]}`))
	}
	r.run("snapshot").exits(0).says("seen with (sensitive)")
	r.run("input", "--policy", "policy", "prod").exits(0).says("seen with (sensitive:")
}

func TestErrorsDoNotQuoteThePlan(t *testing.T) {
	t.Parallel()
	plan, r := planOf("cluster-removed"), newRepository(t)
	at := strings.Index(plan, "CANARY")
	for _, broken := range []string{
		plan[:at+10], plan[:at] + `"` + plan[at:], "CANARY=" + plan, `{"format_version": "1.2", "resource_changes": "CANARY"}`,
		`{"format_version": "1.2", "resource_changes": [{"type": "rancher2_x", "change": {"actions": "CANARY"}}]}`,
	} {
		r.write("plan.json", broken).run("check", "plan.json").exits(2)
	}
}
