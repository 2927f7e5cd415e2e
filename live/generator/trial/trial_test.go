package trial

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
)

const roleSchema = `{"rancher2_role_template": {"block": {
	"attributes": {
		"id": {"type": "string", "optional": true, "computed": true},
		"builtin": {"type": "bool", "computed": true},
		"default_role": {"type": "bool", "optional": true},
		"name": {"type": "string", "required": true}
	},
	"block_types": {"external_rules": {"nesting_mode": "list", "block": {"attributes": {
		"resources": {"type": ["list", "string"], "optional": true},
		"verbs": {"type": ["list", "string"], "required": true}
	}}}}
}}}`

func trialsFor(t *testing.T, seed uint64) (*Generator, []Trial) {
	t.Helper()
	g, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	var schemas map[string]*tfjson.Schema
	if err := json.Unmarshal([]byte(roleSchema), &schemas); err != nil {
		t.Fatal(err)
	}
	return g, g.Trials(schemas, regexp.MustCompile(""), seed)
}

func TestASeedDecidesTheTrials(t *testing.T) {
	_, first := trialsFor(t, 1)
	_, again := trialsFor(t, 1)
	_, other := trialsFor(t, 2)
	if fmt.Sprint(first) != fmt.Sprint(again) || fmt.Sprint(first) == fmt.Sprint(other) {
		t.Errorf("seed 1 gave %v and then %v, and seed 2 gave %v", first, again, other)
	}
}

func TestEachAttributeThatMayBeSetIsTriedTwice(t *testing.T) {
	_, trials := trialsFor(t, 1)
	var tried []string
	for _, trial := range trials {
		tried = append(tried, trial.Attribute)
		if trial.Attribute == "external_rules.resources" && !strings.Contains(fmt.Sprint(trial.After["external_rules"]), "verbs") {
			t.Errorf("%s lacks its block's required verbs", trial)
		}
		if trial.Before != nil && trial.Before["external_rules"] != nil {
			t.Errorf("%s changed the base", trial)
		}
	}
	want := slices.Repeat([]string{"external_rules.resources", "external_rules.verbs", "name"}, 2)
	if slices.Sort(tried); !slices.Equal(tried, slices.Sorted(slices.Values(want))) {
		t.Errorf("tried %v", tried)
	}
}

func TestALineLeadsBackToItsTrial(t *testing.T) {
	g, trials := trialsFor(t, 1)
	configuration, err := g.Configuration("cg-a", trials, func(Trial) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	for _, trial := range trials {
		before, _, found := strings.Cut(string(configuration), `"cg-a-`+trial.Label)
		if got := LabelAt(configuration, strings.Count(before, "\n")+1); !found || got != trial.Label {
			t.Errorf("the name of %s is on a line of %q", trial, got)
		}
	}
}
