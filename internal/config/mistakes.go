package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	yamlnode "go.yaml.in/yaml/v3"

	"github.com/cattleguard/cattleguard/internal/suggest"
)

var waiverKeys = slices.Sorted(maps.Keys(new(Terms).fields()))

// runSettings are flags and inputs of the Action, which people look for in this file.
var runSettings = map[string]string{
	"strict": "strict", "unverified": "unverified", "offline": "offline", "baseline": "baseline", "timeout": "timeout",
	"snapshot": "snapshot", "policy": "policies", "policies": "policies",
}

func at(node *yamlnode.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

// unknownKey tells a key that is misspelt from one that is in the wrong place.
func (p parser) unknownKey(key *yamlnode.Node, valid []string) error {
	if home := p.homeOf(key.Value, valid); home != "" {
		return at(key, "%s %s", key.Value, home)
	}
	return unknown(key, "key", valid, "the keys here are "+strings.Join(valid, ", "))
}

func (p parser) unknownRule(node *yamlnode.Node) error {
	return unknown(node, "rule", p.rules.IDs, "`cattleguard rules` lists the rules")
}

// homeOf says where a key belongs. It is empty if that is here, or nowhere.
func (p parser) homeOf(key string, here []string) string {
	switch key = strings.ReplaceAll(strings.ToLower(key), "_", "-"); {
	case slices.Contains(here, key):
		return ""
	case key == "fail-on":
		return "belongs in an entry under `clusters:`; for a whole run, use the flag --fail-on or the Action's input fail-on"
	case slices.Contains(topKeys, key):
		return "belongs at the top of the file, with no indentation"
	case slices.Contains(clusterKeys, key):
		return "belongs in an entry under `clusters:`, lined up with that entry's other keys"
	case slices.Contains(waiverKeys, key):
		return "belongs in an entry under `waivers:`, lined up with that entry's other keys"
	case slices.Contains(p.rules.IDs, key):
		return "is a rule; indent it under `severities:`, or name it in a waiver's `rule:`"
	case runSettings[key] != "":
		return "is not set in this file; use the Action's input " + runSettings[key] + ", or the flag that `cattleguard check --help` lists"
	}
	return ""
}

// unknown suggests a name only if the typed one is close to it. Otherwise it gives the hint.
func unknown(node *yamlnode.Node, what string, valid []string, hint string) error {
	typed := strings.ToLower(node.Value[:min(len(node.Value), 200)])
	if strings.ContainsAny(typed, curlyQuotes) {
		return at(node, "%s %.80s has curly quotes; type plain ones", what, node.Value)
	}
	nearest := suggest.Nearest(typed, valid)
	isClose := levenshtein.ComputeDistance(typed, nearest) <= max(1, len(nearest)/3)
	if longer := slices.IndexFunc(valid, func(name string) bool { return strings.HasPrefix(name, typed) }); !isClose && longer >= 0 && len(typed) > 2 {
		nearest, isClose = valid[longer], true
	}
	if isClose {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return at(node, "unknown %s %.80q; %s", what, node.Value, hint)
}

// oneOf reads a value that must be among choices, in either case.
func oneOf(key, value *yamlnode.Node, what string, choices []string) (string, error) {
	text, err := singleValue(key, value)
	hint := "it takes one of " + strings.Join(choices, ", ")
	if err != nil {
		return "", fmt.Errorf("%w; %s", err, hint)
	}
	if text = strings.ToLower(text); !slices.Contains(choices, text) {
		return "", unknown(value, what, choices, hint)
	}
	return text, nil
}

// singleValue refuses an empty value too: read as absent, it would widen a waiver or an entry of clusters.
func singleValue(key, value *yamlnode.Node) (string, error) {
	text := strings.TrimSpace(value.Value)
	switch {
	case strings.HasPrefix(value.Tag, "!") && !strings.HasPrefix(value.Tag, "!!"):
		return "", at(key, "%s", needsQuotes(strings.TrimSpace(value.Tag+" "+text)))
	case value.Kind != yamlnode.ScalarNode && value.Style&yamlnode.FlowStyle != 0:
		return "", at(key, "%.80s needs a single value; write an entry for each value, or use quotes if the brackets are part of it", key.Value)
	case value.Kind != yamlnode.ScalarNode:
		return "", at(key, "%.80s needs a single value on its own line, but has indented lines under it", key.Value)
	case text == "" && key.LineComment+value.LineComment != "":
		return "", at(key, "%.80s needs a single value; a # starts a comment, so a value that starts with one needs quotes", key.Value)
	case text == "" || isNull(value):
		return "", at(key, "%.80s needs a single value", key.Value)
	}
	return text, nil
}
