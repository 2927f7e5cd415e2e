//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	// The import adds the functions that the rules call.
	_ "github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/policies"
)

const conftestModule = "github.com/open-policy-agent/conftest@v0.71.1"

const denyDeletes = `package main

deny contains msg if {
	some change in input.resource_changes
	startswith(change.type, "rancher2_")
	"delete" in change.change.actions
	msg := sprintf("%s is deleted", [change.address])
}
`

// usualPlans are the stacks in examples.
var usualPlans = [][2]string{
	{"lab", "a machine config is edited"}, {"staging", "a pool is shrunk"}, {"payments", "a cluster's settings are edited"}, {"prod", "three clusters are upgraded"},
}

// conftest is the command that runs the one small policy.
func (b bench) conftest(plan string) []string {
	check(os.WriteFile(b.path("deny.rego"), []byte(denyDeletes), 0o644))
	return []string{b.install("conftest", conftestModule), "test", plan, "--policy", b.path("deny.rego")}
}

// conftestWithOurRules also loads the built-in rules. It must be told of the functions that cattleguard adds to Rego.
func (b bench) conftestWithOurRules(plan string) []string {
	command := append(b.conftest(plan), "--policy", b.path("rules"), "--capabilities", b.path("capabilities.json"))
	// Rules that do not compile give the same exit code as a denial, so this run makes sure that they do.
	execute(nil, command[0], append(slices.Clone(command[1:]), "--no-fail")...)
	return command
}

// copyRules gives conftest the built-in rules to load, without their tests.
func (b bench) copyRules() {
	check(os.WriteFile(b.path("capabilities.json"), must(json.Marshal(rule.Capabilities())), 0o644))
	check(os.RemoveAll(b.path("rules")))
	check(os.CopyFS(b.path("rules"), policies.FS))
	for _, test := range must(doublestar.FilepathGlob(b.path("rules", "**", "*_test.rego"))) {
		check(os.Remove(test))
	}
}

func (b bench) usualPlans() {
	for _, usual := range usualPlans {
		plan := usualPlanFile(usual[0])
		costs := measure(7**runs, b.offline(plan), b.conftest(plan), b.conftestWithOurRules(plan))
		row(usual[1], size(plan), costs[0].String(), costs[1].String(), costs[0].beside(costs[1]))
		row("the same, conftest loading our rules", "", "", costs[2].String(), costs[0].beside(costs[2]))
	}
}

func usualPlanFile(stack string) string {
	return filepath.Join("examples", "stacks", stack, "plan.json")
}

func (b bench) offline(plan string) []string {
	return []string{b.path("cattleguard"), "check", "--offline", plan}
}

func besideConftest(name string, l workload) benchCase {
	return benchCase{name, l.writeAndVerify, func(b bench) {
		plan := b.path(l.folder(), "plan.json")
		costs := measure(3**runs, l.command(b), b.conftest(plan))
		row(l.String(), size(plan), costs[0].String(), costs[1].String(), costs[0].beside(costs[1]))
	}}
}
