//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/rancher"
)

type object = map[string]any

// plan is the sections of a plan that is being put together.
type plan struct {
	changes, planned, prior, blocks []json.RawMessage
	modules                         object
	providers                       json.RawMessage
	bytes                           int
}

func newPlan() *plan { return &plan{modules: object{}} }

func (p *plan) add(section *[]json.RawMessage, resource json.RawMessage) {
	*section, p.bytes = append(*section, resource), p.bytes+len(resource)
}

func (p *plan) encode() []byte {
	values := func(resources []json.RawMessage) object { return object{"root_module": object{"resources": resources}} }
	return must(json.Marshal(object{
		"format_version": "1.2", "terraform_version": "1.15.5", "resource_changes": p.changes,
		"planned_values": values(p.planned), "prior_state": object{"values": values(p.prior)},
		"configuration": object{"provider_config": p.providers, "root_module": object{"resources": p.blocks, "module_calls": p.modules}},
	}))
}

func newSnapshot(recorded []byte) (live *rancher.Snapshot) {
	check(json.Unmarshal(recorded, &live))
	return live
}

type stateValues struct {
	Root struct{ Resources []json.RawMessage } `json:"root_module"`
}

// recordedCase is a real plan and the live objects that belong to it. A copy of it is one instance
// of a module, with a number after each name and id.
type recordedCase struct {
	Changes []json.RawMessage            `json:"resource_changes"`
	Planned stateValues                  `json:"planned_values"`
	Prior   struct{ Values stateValues } `json:"prior_state"`
	Config  struct {
		Providers json.RawMessage `json:"provider_config"`
		Root      json.RawMessage `json:"root_module"`
	} `json:"configuration"`

	name  string
	words []string
	// live holds each lookup's objects, as a JSON object by id.
	live map[string]json.RawMessage
}

var generatedID = regexp.MustCompile(`\b(c-m-[a-z0-9]{8}|(c|cc|ct|ctr|p|rt)-[a-z0-9]{5})\b`)

func loadCase(name, file string, recorded []byte) *recordedCase {
	text := must(os.ReadFile(file))
	c := &recordedCase{name: name, live: map[string]json.RawMessage{}}
	check(json.Unmarshal(text, c))
	c.words = slices.Compact(slices.Sorted(slices.Values(append(generatedID.FindAllString(string(text), -1), name))))
	for lookup, list := range newSnapshot(recorded).Lookups {
		own := object{}
		for id, item := range list.Items {
			if slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(id, word) }) {
				own[id] = item
			}
		}
		c.live[lookup] = must(json.Marshal(own))
	}
	return c
}

func (c *recordedCase) renamer(number int, more ...string) *strings.Replacer {
	for _, word := range c.words {
		more = append(more, word, fmt.Sprintf("%s-%d", word, number))
	}
	return strings.NewReplacer(more...)
}

func (c *recordedCase) copyPlan(p *plan, number int) {
	rename := c.renamer(number, `"address":"`, fmt.Sprintf(`"address":"module.%s[%d].`, c.name, number))
	for section, resources := range map[*[]json.RawMessage][]json.RawMessage{
		&p.changes: c.Changes, &p.planned: c.Planned.Root.Resources, &p.prior: c.Prior.Values.Root.Resources,
	} {
		for _, resource := range resources {
			p.add(section, json.RawMessage(rename.Replace(string(resource))))
		}
	}
	p.modules[c.name], p.providers = object{"module": c.Config.Root}, c.Config.Providers
}

func (c *recordedCase) copyLive(live *rancher.Snapshot, number int) {
	rename := c.renamer(number)
	for lookup, items := range c.live {
		list := live.Lookups[lookup]
		check(json.Unmarshal([]byte(rename.Replace(string(items))), &list.Items))
	}
}
