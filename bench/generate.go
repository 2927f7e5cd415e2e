//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/policies"
)

const denyDeletes = `package main

deny contains msg if {
	some change in input.resource_changes
	startswith(change.type, "rancher2_")
	"delete" in change.change.actions
	msg := sprintf("%s is deleted", [change.address])
}
`

// fleetCases each change one cluster. Three of the five give a hazard; the last deletes it.
var fleetCases = []string{"pool-grown", "pool-removed", "v2-flag-noise", "v2-label-only-stale", "cluster-removed"}

func (b bench) generate() {
	log.Print("writing the inputs")
	check(os.MkdirAll(b.path("policy"), 0o755))
	check(os.WriteFile(b.path("policy", "deny.rego"), []byte(denyDeletes), 0o644))
	server := startServer(recordedLists())
	defer server.Close()
	recorded := execute([]string{"RANCHER_URL=" + server.URL, "RANCHER_TOKEN_KEY=" + ranchertest.Token}, b.path("cattleguard"), "snapshot")
	check(os.WriteFile(b.path("recorded.snapshot"), recorded, 0o644))

	b.copyRules()
	b.generateWorkloads(recorded)

	var cases []*recordedCase
	for _, name := range fleetCases {
		cases = append(cases, loadCase(name, casePlan(name), recorded))
	}
	write := func(name string, cases []*recordedCase, changed, hazards, totalBytes int) {
		p, live := newPlan(), newSnapshot(recorded)
		for i := range 2 * changed {
			c := cases[i%len(cases)]
			if c.copyLive(live, i); i < changed {
				c.copyPlan(p, i)
			}
		}
		for i := 0; p.bytes < totalBytes; i++ {
			p.addInstance(i)
		}
		check(os.WriteFile(b.path(name+".json"), p.encode(), 0o644))
		check(os.WriteFile(b.path(name+".snapshot"), must(json.Marshal(live)), 0o644))
		b.verify(name, hazards)
	}
	write("mixed", cases, 80, 48, 50e6)
	write("fleet", cases, 1000, 600, 0)
	write("tenfold", cases, 10_000, 6000, 0)
	write("deletions", cases[len(cases)-1:], 1000, 1000, 0)
}

// verify makes sure that the copies raise what their originals do.
func (b bench) verify(name string, hazards int) {
	found := 0
	for _, finding := range b.report(name+".json", name+".snapshot").Findings {
		if finding.Severity != report.Note {
			found += max(1, len(finding.Members))
		}
	}
	if found != hazards {
		log.Panicf("%s gives errors and warnings for %d resources, not %d", name, found, hazards)
	}
}

func (b bench) report(plans, snapshot string) (got report.Report) {
	args := append(b.cattleguard(plans, snapshot), "--format", "json", "--fail-on", "never")
	check(json.Unmarshal(execute(nil, args[0], args[1:]...), &got))
	return got
}

// copyRules gives conftest the built-in rules to load, without their tests.
func (b bench) copyRules() {
	check(os.RemoveAll(b.path("rules")))
	check(os.CopyFS(b.path("rules"), policies.FS))
	for _, test := range must(doublestar.FilepathGlob(b.path("rules", "**", "*_test.rego"))) {
		check(os.Remove(test))
	}
	check(os.WriteFile(b.path("rules", "deny.rego"), []byte(denyDeletes), 0o644))
}

// addInstance adds a resource of another provider to every section, as an update.
func (p *plan) addInstance(i int) {
	values := func(instanceType string) object {
		fields := object{
			"id": fmt.Sprintf("i-%017x", i), "instance_type": instanceType, "monitoring": true, "cpu_core_count": 4,
			"tags":              object{"Name": fmt.Sprint("node-", i), "team": "platform", "environment": "production"},
			"root_block_device": []object{{"volume_size": 100, "volume_type": "gp3", "encrypted": true, "kms_key_id": nil}},
		}
		for n := range 24 {
			fields[fmt.Sprint("attribute_", n)] = fmt.Sprintf("value-%d-%08x", n, i)
		}
		return fields
	}
	resource := func(fields object) json.RawMessage {
		name := fmt.Sprint("node_", i)
		fields["address"], fields["mode"], fields["type"], fields["name"] = "aws_instance."+name, "managed", "aws_instance", name
		return must(json.Marshal(fields))
	}
	mask := object{"tags": object{}, "root_block_device": []object{{}}}
	p.add(&p.prior, resource(object{"values": values("m6i.large"), "sensitive_values": mask}))
	p.add(&p.planned, resource(object{"values": values("m7i.large"), "sensitive_values": mask}))
	p.add(&p.blocks, resource(object{"expressions": object{"instance_type": object{"constant_value": "m7i.large"}}}))
	p.add(&p.changes, resource(object{"change": object{
		"actions": []string{"update"}, "before": values("m6i.large"), "after": values("m7i.large"),
		"after_unknown": object{}, "before_sensitive": mask, "after_sensitive": mask,
	}}))
}
