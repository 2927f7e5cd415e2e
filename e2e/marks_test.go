package e2e

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var blockingCases = []string{
	"adm-level-lowered", "app-import-short-id-p1", "auth-removed", "cluster-removed", "credential-delete-used",
	"namespace-renamed", "project-delete-inhabited", "rev-drop-used", "v2-label-only-stale",
}

// drawMask picks a value at any depth, and returns it with the mask that marks it.
func drawMask(t *rapid.T, value any) (picked, mask any) {
	fields, _ := value.(object)
	items, _ := value.([]any)
	if len(fields)+len(items) == 0 || rapid.IntRange(0, 7).Draw(t, "stop") == 7 {
		return value, true
	}
	if len(items) > 0 {
		masks, at := make([]any, len(items)), rapid.IntRange(0, len(items)-1).Draw(t, "index")
		picked, masks[at] = drawMask(t, items[at])
		return picked, masks
	}
	set := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(name string) bool { return fields[name] == nil || fields[name] == "" })
	name := rapid.SampledFrom(append(set, "id")).Draw(t, "field")
	picked, mask = drawMask(t, fields[name])
	return picked, object{name: mask}
}

func TestNoSecretTurnsABlockIntoAPass(t *testing.T) {
	t.Parallel()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40"} {
		if found := flag.Lookup(name); found.Value.String() == found.DefValue {
			_ = found.Value.Set(value)
		}
	}
	r := newRepository(t)
	r.connect()
	r.write("snapshot.json", r.run("snapshot").exits(0).stdout)
	rapid.Check(t, func(t *rapid.T) {
		var plan object
		if err := json.Unmarshal([]byte(planOf(rapid.SampledFrom(blockingCases).Draw(t, "case"))), &plan); err != nil {
			t.Fatal(err)
		}
		declared := plan["configuration"].(object)["root_module"].(object)["variables"].(object)
		for _, each := range plan["resource_changes"].([]any) {
			resource := each.(object)
			sides := resource["change"].(object)
			picked, mask := drawMask(t, sides["before"])
			sides["before_sensitive"] = mask
			words := []any{picked, resource["type"], resource["address"], "rancher2", "delete", "machine_pools", "template_revisions"}
			name := resource["address"].(string)
			declared[name], plan["variables"].(object)[name] = object{"sensitive": true}, object{"value": rapid.SampledFrom(words).Draw(t, "secret")}
		}
		got := r.write("plan.json", string(must(json.Marshal(plan)))).run("check", "--snapshot", "snapshot.json", "plan.json")
		if got.code != 1 {
			t.Fatalf("exit %d\n%s", got.code, got.stdout)
		}
	})
}

func withSecret(plan, value string) string {
	declaration := `"variables": {"s": {"value": "` + value + `"}}, "configuration": {"root_module": {"variables": {"s": {"sensitive": true}}}},`
	return strings.Replace(plan, "{", "{"+declaration, 1)
}

func TestASecretThatIsAWordSwitchesNoPolicyOff(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("policy/rule.rego", `# METADATA
# title: Production stays
package cattleguard.rules.stays
findings contains {"severity": "error", "message": "team", "loses": 1} if input.changes.rancher2_feature[_].before.name == "production"`)
	r.write("policy/main.rego", `package main
deny contains "conftest" if {
	some resource in input.resource_changes
	[resource.type, resource.change.actions, resource.change.before.name] == ["rancher2_feature", ["delete"], "production"]
}`)
	for _, word := range []string{"rancher2", "rancher2_feature", "production", "resource_changes"} {
		r.write("plan.json", withSecret(madePlan(removal("rancher2_feature.a", object{"id": "a", "name": "production"})), word))
		r.run("check", "--policy", "policy", "plan.json").exits(1).says("2 errors")
	}
}

func settings(before, after string) made {
	values := object{"id": "fleet-default/eu", "name": "eu", "rke_config": []object{{"machine_global_config": before}}}
	return edit("rancher2_cluster_v2.eu", values, rkeConfig(object{"machine_global_config": after}))
}

var wholeString = rkeConfig(object{"machine_global_config": true})

func TestASensitiveStringIsComparedKeyByKey(t *testing.T) {
	t.Parallel()
	const before = "token: CANARY-join\ncni: cilium\nkubelet-arg: [max-pods=110]\n"
	r := newRepository(t)
	try := func(old, replacement string) (result, string) {
		plan := madePlan(settings(before, strings.Replace(before, old, replacement, 1)).masked("after_sensitive", wholeString))
		printed, got := r.write("plan.json", plan).check("plan.json")
		printed.lacks("cilium", "canal", "max-pods", "mode=AlwaysAllow")
		return printed, outcome(got)
	}
	printed, got := try("110", "150")
	printed.says("machine_global_config.kubelet-arg")
	lacks(t, got, "error", "warning", "sensitive")
	_, got = try("cilium", "canal")
	contains(t, got, "error:setting-cannot-change")
	_, got = try("token:", "kube-apiserver-arg: [authorization-mode=AlwaysAllow]\ntoken:")
	contains(t, got, "error:admission-weakened")
	r.run("input", "plan.json").exits(0).lacks("cilium", "AlwaysAllow")
}

func TestAnUnknownStringIsReadFromTheSource(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("plan.json", madePlan(settings("cni: cilium", "").masked("after_unknown", wholeString)))
	for expression, want := range map[string]string{
		`yamlencode({cni = "cilium", tls-san = [aws_lb.api.dns_name]})`: "",
		`yamlencode({cni = "canal", tls-san = [aws_lb.api.dns_name]})`:  "error:setting-cannot-change",
		`yamlencode({cni = aws_ssm_parameter.cni.value})`:               "unverified:unknown",
		`templatefile("config.yaml", {name = aws_lb.api.dns_name})`:     "unverified:unknown",
	} {
		r.write("main.tf", "resource \"rancher2_cluster_v2\" \"eu\" {\n rke_config {\n  machine_global_config = "+expression+"\n }\n}\n")
		_, got := r.check("plan.json")
		found := strings.NewReplacer(" unverified:offline", "", "incomplete", "", "fail", "").Replace(outcome(got))
		equal(t, expression, strings.TrimSpace(found), want)
	}
}

func TestASensitiveOutputIsASecret(t *testing.T) {
	t.Parallel()
	plan := madePlan(removal("rancher2_setting.s", object{"id": "s", "name": "CANARY-output"}))
	plan = strings.Replace(plan, "{", `{"output_changes": {"o": {"after": "CANARY-output", "after_sensitive": true}},`, 1)
	newRepository(t).write("plan.json", plan).run("check", "plan.json").says("Deletes setting (sensitive)")
}
