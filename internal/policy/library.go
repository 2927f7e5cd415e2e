package policy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/policies"
)

// Library is the built-in rules and a team's own.
type Library struct {
	// Rules is sorted by id.
	Rules []*Rule

	sources sources
	bundle  *bundle

	team            map[string]*ast.Module
	teamUsesLibrary bool
	teamCompiler    *ast.Compiler
}

// BuiltIn returns the library of embedded rules.
func BuiltIn() (*Library, error) {
	sources, err := readSources(policies.FS)
	if err != nil {
		return nil, err
	}
	bundle, err := loadBundle(sources, policies.Compiled)
	if err != nil {
		return nil, err
	}
	l := &Library{Rules: slices.Clone(bundle.rules), sources: sources, bundle: bundle, team: map[string]*ast.Module{}}
	l.sort()
	return l, nil
}

func (l *Library) sort() {
	slices.SortFunc(l.Rules, func(a, b *Rule) int { return cmp.Compare(a.ID, b.ID) })
}

// Rule returns the rule with that id, or nil.
func (l *Library) Rule(id string) *Rule {
	at := slices.IndexFunc(l.Rules, func(rule *Rule) bool { return rule.ID == id })
	if at < 0 {
		return nil
	}
	return l.Rules[at]
}

// IDs lists the rules' ids.
func (l *Library) IDs() []string {
	ids := make([]string, len(l.Rules))
	for i, rule := range l.Rules {
		ids[i] = rule.ID
	}
	return ids
}

// NeedsWholePlan reports whether a conftest policy is loaded.
func (l *Library) NeedsWholePlan() bool {
	return slices.ContainsFunc(l.Rules, func(rule *Rule) bool { return rule.conftest != "" })
}

// NeedsAllTypes reports whether a rule may judge another provider's resources.
func (l *Library) NeedsAllTypes() bool {
	return slices.ContainsFunc(l.Rules, func(rule *Rule) bool {
		return rule.conftest == "" && len(rule.Triggers) == 0 ||
			slices.ContainsFunc(rule.Types(), func(pattern string) bool { return !strings.HasPrefix(pattern, "rancher2_") })
	})
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
