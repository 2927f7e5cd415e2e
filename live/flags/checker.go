//go:build live && linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"

	"github.com/cattleguard/cattleguard/live/flags/draw"
)

// The rules whose errors say that a component will not start.
var startRules = []string{"flag-stops-component", "setting-stops-nodes"}

const planTemplate = `{"format_version": "1.2", "terraform_version": "1.15.5", "planned_values": {"root_module": {}}, "resource_changes": [{
	"address": "rancher2_cluster_v2.trial", "mode": "managed", "type": "rancher2_cluster_v2", "name": "trial",
	"provider_name": "registry.terraform.io/rancher/rancher2", "change": {"actions": ["update"], "before": %s, "after": %s}}]}`

// The patch is a late one, since the components are started as the later releases start them.
const clusterTemplate = `{"id": "fleet-default/trial", "name": "trial", "fleet_namespace": "fleet-default", "cluster_v1_id": "c-m-trial",
	"kubernetes_version": "v%s.14+rke2r1", "rke_config": [{"machine_global_config": %q}]}`

func cluster(component, minor string, flags []string) string {
	config := "cni: canal\n"
	if len(flags) > 0 {
		config += component + "-arg:\n"
	}
	for _, flag := range flags {
		config += fmt.Sprintf("- %q\n", flag)
	}
	return fmt.Sprintf(clusterTemplate, minor, config)
}

func plan(t draw.Trial) []byte {
	var before []string
	if t.Upgrade() {
		before = t.Flags
	}
	return fmt.Appendf(nil, planTemplate, cluster(t.Component, t.From, before), cluster(t.Component, t.To, t.Flags))
}

type report struct {
	Errors   []json.RawMessage
	Findings []struct{ Rule, Severity, Message string }
	Changes  []struct{ Unjudged, Unchecked []string }
}

// check gives the checker's answer, with its message if it says that the component will not start.
func check(ctx context.Context, checker string, t draw.Trial) (draw.Answer, string, error) {
	command := exec.CommandContext(ctx, checker, "check", "--offline", "--format", "json", "-")
	command.Stdin = bytes.NewReader(plan(t))
	// Findings make the exit code 1, so the report tells whether the check ran.
	printed, failure := command.Output()
	var r report
	if err := json.Unmarshal(printed, &r); err != nil || len(r.Errors) > 0 || len(r.Changes) != 1 {
		return 0, "", errors.Join(fmt.Errorf("the checker gave no report of the change: %s", r.Errors), failure, err)
	}
	answer := draw.Green
	// What waits only for a server, such as whether the version is offered, is not about the flags.
	for _, attribute := range r.Changes[0].Unjudged {
		if !slices.Contains(r.Changes[0].Unchecked, attribute) {
			answer = draw.NotJudged
		}
	}
	for _, finding := range r.Findings {
		if finding.Severity == "error" && slices.Contains(startRules, finding.Rule) {
			return draw.WillNotStart, finding.Message, nil
		}
		if finding.Severity != "note" {
			answer = draw.OtherFinding
		}
	}
	return answer, "", nil
}
