package trial

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Resources are a configuration's, by type and label.
type Resources map[string]map[string]Body

// Configuration writes the shared resources and the trials in Terraform's JSON syntax. A trial is
// in it as it is after its change if changed says so, and else as it is before.
func (g *Generator) Configuration(run string, trials []Trial, changed func(Trial) bool) ([]byte, error) {
	resources := map[string]map[string]json.RawMessage{}
	add := func(resourceType, label string, body Body) {
		if resources[resourceType] == nil {
			resources[resourceType] = map[string]json.RawMessage{}
		}
		encoded, _ := json.Marshal(body)
		named := strings.NewReplacer(".NAME.", "."+label+".", "NAME", run+"-"+label, "RUN", run).Replace(string(encoded))
		resources[resourceType][label] = json.RawMessage(named)
	}
	for resourceType, byLabel := range g.Shared {
		for label, body := range byLabel {
			add(resourceType, label, body)
		}
	}
	for _, t := range trials {
		for resourceType, body := range t.Beside {
			add(resourceType, t.Label, body)
		}
		if changed(t) {
			add(t.Type, t.Label, t.After)
		} else if t.Before != nil {
			add(t.Type, t.Label, t.Before)
		}
	}
	return json.MarshalIndent(map[string]any{"resource": resources}, "", " ")
}

// LabelAt gives the label of the resource that a line of such a configuration is in.
func LabelAt(configuration []byte, line int) (label string) {
	const indent = `   "`
	number := 0
	for text := range bytes.Lines(configuration) {
		if number++; number > line {
			break
		}
		if rest, found := strings.CutPrefix(string(text), indent); found {
			label, _, _ = strings.Cut(rest, `"`)
		}
	}
	return label
}
