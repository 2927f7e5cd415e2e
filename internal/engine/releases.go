package engine

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// Releases has, for each change with Helm content, what becomes of its objects.
type Releases map[rule.Ref][]any

// releasesOf is nil for a change that has none, and for a team's rules.
func (v *view) releasesOf(index int, c *plan.Change) *ast.Term {
	releases := v.Releases[rule.RefOf(index, c)]
	if !v.forBuiltIn || releases == nil {
		return nil
	}
	return v.term(releases)
}
