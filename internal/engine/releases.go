package engine

import (
	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/helm"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// Releases has, for each change with Helm content, what becomes of its objects.
type Releases map[rule.Ref][]helm.Release

// ReleasesOf picks those of one world's plans.
func ReleasesOf(plans []*plan.Plan, predicted map[*plan.Change][]helm.Release) Releases {
	releases := Releases{}
	for i, p := range plans {
		for _, change := range p.Changes {
			if own := predicted[change]; own != nil {
				releases[rule.RefOf(i, change)] = own
			}
		}
	}
	return releases
}

// releasesOf is nil for a change that has none, and for a team's rules.
func (v *view) releasesOf(index int, c *plan.Change) *ast.Term {
	releases := v.Releases[rule.RefOf(index, c)]
	if !v.forBuiltIn || releases == nil {
		return nil
	}
	var decoded any
	text, err := json.Marshal(releases, textio.Lenient)
	if err == nil {
		err = json.Unmarshal(text, &decoded)
	}
	if err != nil {
		panic(err)
	}
	// A release repeats its app's name and version, which may be marked however short they are.
	if len(c.Marked) > 0 {
		return v.literals(object{"releases": decoded}).Get(ast.InternedTerm("releases"))
	}
	return v.term(decoded)
}
