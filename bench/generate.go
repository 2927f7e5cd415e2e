//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"

	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

const recordedSnapshot = "recorded.snapshot"

func (b bench) generate(chosen []table) {
	log.Print("building cattleguard")
	execute([]string{"CGO_ENABLED=0"}, "go", "build", "-o", b.path("cattleguard"), "./cmd/check")
	log.Print("writing the inputs")
	server := startServer(recordedLists())
	defer server.Close()
	recorded := execute([]string{"RANCHER_URL=" + server.URL, "RANCHER_TOKEN_KEY=" + ranchertest.Token}, b.path("cattleguard"), "snapshot")
	check(os.WriteFile(b.path(recordedSnapshot), recorded, 0o644))
	for _, t := range chosen {
		for _, c := range t.cases {
			if c.write != nil {
				c.write(b)
			}
		}
	}
}

// workload is a kind of large change, at one size.
type workload struct {
	name string
	size int
	// title has a %d for the size.
	title string
	// hazards is how many errors and warnings a size gives.
	hazards func(size int) int
	fill    func(w *workspace, size int)
}

func percent(share int) func(int) int { return func(size int) int { return size * share / 100 } }

func justOne(int) int { return 1 }

func (l workload) String() string { return numbers.Sprintf(l.title, l.size) }

func (l workload) tenth() workload {
	l.size /= 10
	return l
}

func (l workload) folder() string { return fmt.Sprint(l.name, "-", l.size) }

func (l workload) snapshot() string { return l.folder() + ".snapshot" }

func (l workload) command(b bench) []string { return b.cattleguard(l.folder(), l.snapshot()) }

func (l workload) write(b bench) {
	recorded := must(os.ReadFile(b.path(recordedSnapshot)))
	w := &workspace{b, l, recorded, newPlan(), newSnapshot(recorded)}
	check(os.RemoveAll(b.path(l.folder())))
	l.fill(w, l.size)
	w.save()
}

// writeAndVerify makes sure that the rules find what the input is meant to hold, so that no figure is low for the wrong reason.
func (l workload) writeAndVerify(b bench) {
	l.write(b)
	found := 0
	for _, finding := range reportOf(l.command(b)).Findings {
		if finding.Severity != report.Note {
			found += max(1, len(finding.Members))
		}
	}
	if want := l.hazards(l.size); found != want {
		log.Panicf("%s: %d errors and warnings, not %d", l, found, want)
	}
}

func reportOf(command []string) (got report.Report) {
	check(json.Unmarshal(execute(nil, command[0], append(command[1:], "--format", "json", "--fail-on", "never")...), &got))
	return got
}

// workspace is a workload's folder of stacks while it is being written, with its live state.
type workspace struct {
	bench
	workload workload
	recorded []byte
	plan     *plan
	live     *rancher.Snapshot
}

func (w *workspace) write(name string, content []byte) {
	file := w.path(w.workload.folder(), name)
	check(os.MkdirAll(filepath.Dir(file), 0o755))
	check(os.WriteFile(file, content, 0o644))
}

func (w *workspace) save() {
	if len(w.plan.changes) > 0 {
		w.write("plan.json", w.plan.encode())
	}
	check(os.WriteFile(w.path(w.workload.snapshot()), must(json.Marshal(w.live)), 0o644))
}

// create adds a new object to each section that Terraform has it in. Its id, labels and annotations are not known yet.
func (w *workspace) create(resourceType, key string, values object) {
	resource := func(fields object) json.RawMessage {
		maps.Copy(fields, object{
			"address": fmt.Sprintf("%s.all[%q]", resourceType, key), "mode": "managed", "type": resourceType, "name": "all", "index": key,
			"provider_name": "rancher/rancher2",
		})
		return must(json.Marshal(fields))
	}
	mask := object{"annotations": object{}, "labels": object{}}
	w.plan.add(&w.plan.planned, resource(object{"schema_version": 0, "values": values, "sensitive_values": mask}))
	w.plan.add(&w.plan.changes, resource(object{"change": object{
		"actions": []string{"create"}, "before": nil, "after": values, "before_sensitive": false, "after_sensitive": mask,
		"after_unknown": object{"annotations": true, "id": true, "labels": true},
	}}))
}

func (w *workspace) change(resourceType, key, action string, before, after object) {
	w.plan.add(&w.plan.changes, must(json.Marshal(object{
		"address": fmt.Sprintf("%s.all[%q]", resourceType, key), "mode": "managed", "type": resourceType, "name": "all", "index": key,
		"change": object{"actions": []string{action}, "before": before, "after": after},
	})))
}

// exists puts an object into live state, in the form that JSON would give it.
func (w *workspace) exists(lookup, id string, fields object) {
	if w.live.Lookups[lookup].Items == nil {
		w.live.Lookups[lookup] = rancher.List{Status: rancher.OK, Items: map[string]rancher.Object{}}
	}
	w.live.Lookups[lookup].Items[id] = fields
}

func with(values object, name string, value any) object {
	edited := maps.Clone(values)
	edited[name] = value
	return edited
}
