package rule

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/provider"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/suggest"
)

// Doubt is a name in a rule that probably makes it pass everything. It may also belong to another
// version of the provider, so it does not stop a run.
type Doubt struct {
	File    string
	Line    int
	Message string
}

// InputFields names the fields of the policy input, and those of the parts that have fixed ones.
var InputFields = map[string][]string{
	"":       {"changes", "live", "plan", "plans", "selected", "server", "stack", "version"},
	"plan":   jsonNames(reflect.TypeFor[plan.Plan]()),
	"server": {"mismatch", "mode", "version"},
}

// ChangeFields names the fields of a change in the policy input.
var ChangeFields = append(jsonNames(reflect.TypeFor[plan.Change]()), "plan", "stack")

// normalForms are the further fields of a change that only built-in rules get.
var normalForms = []string{"pools", "releases", "restored", "settings"}

var listFields = []string{"edition", "items", "outdated", "reason", "status"}

type linter struct {
	rule   *Rule
	doubts []Doubt
	errs   []error
}

// Lint finds the slips that would make a rule pass in silence, since Rego takes an unknown name for "false".
func Lint(rule *Rule, module *ast.Module) ([]Doubt, error) {
	l := &linter{rule: rule}
	if !slices.ContainsFunc(module.Rules, func(r *ast.Rule) bool { return headName(r) == "findings" || headName(r) == "unverified" }) {
		return nil, fmt.Errorf("rule %s defines no findings", rule.ID)
	}
	for _, trigger := range rule.Triggers {
		if trigger.Others != "" && !rule.IsBuiltIn() {
			l.refuse(module.Package.Location, errors.New("only a built-in rule's trigger can have others; list the resources under types"))
		}
		for _, pattern := range trigger.Types {
			l.checkType(pattern, module.Package.Location)
		}
		for _, path := range slices.Concat(trigger.Changed, trigger.Has, trigger.Reads) {
			l.checkPath(trigger.Types, path, module.Package.Location)
		}
	}
	for _, clause := range module.Rules {
		l.checkClause(clause)
	}
	return l.doubts, errors.Join(l.errs...)
}

func (l *linter) doubt(at *ast.Location, problem error) {
	found := Doubt{l.rule.File, at.Row, fmt.Sprintf("rule %s may never fire: %v", l.rule.ID, problem)}
	if !slices.Contains(l.doubts, found) {
		l.doubts = append(l.doubts, found)
	}
}

func (l *linter) refuse(at *ast.Location, problem error) {
	l.errs = append(l.errs, fmt.Errorf("line %d: %w", at.Row, problem))
}

func knownTypes(patterns []string) []string {
	return slices.DeleteFunc(slices.Clone(provider.Types()), func(name string) bool { return !(Trigger{Types: patterns}).judges(name) })
}

func (l *linter) checkType(pattern string, at *ast.Location) {
	const slip = 2
	meantAsRancher := strings.HasPrefix(pattern, "rancher") || levenshtein.ComputeDistance(pattern, suggest.Nearest(pattern, provider.Types())) <= slip
	if meantAsRancher && len(knownTypes([]string{pattern})) == 0 {
		l.doubt(at, unknown("resource type", pattern, provider.Types()))
	}
}

func (l *linter) checkPath(patterns []string, path string, at *ast.Location) {
	types := knownTypes(patterns)
	isOther := func(pattern string) bool { return !strings.HasPrefix(pattern, "rancher2_") }
	if len(types) == 0 || slices.ContainsFunc(patterns, isOther) || slices.ContainsFunc(types, func(name string) bool { return provider.MayHave(name, path) }) {
		return
	}
	var valid []string
	for _, name := range types {
		for _, attribute := range provider.Attributes(name) {
			steps := strings.Split(attribute, ".")
			valid = append(valid, strings.Join(steps[:min(len(steps), strings.Count(path, ".")+1)], "."))
		}
	}
	l.doubt(at, unknown("attribute", path, valid))
}

func (l *linter) checkLookup(key string, at *ast.Location) {
	name, _, _ := strings.Cut(key, "/")
	if _, known := rancher.Find(name); !known {
		l.refuse(at, unknown("lookup", name, rancher.Names()))
	} else if !slices.Contains(l.rule.Lookups(), name) {
		l.refuse(at, fmt.Errorf("rule %s reads the lookup %q, which no trigger in its METADATA lists", l.rule.ID, name))
	}
}

func (l *linter) checkClause(clause *ast.Rule) {
	origins := originsIn(clause)
	eachCall(clause, func(function string, argument *ast.Term) {
		text, isText := argument.Value.(ast.String)
		switch {
		case function == "live.cluster_name":
		case isText && strings.HasPrefix(function, "live."):
			l.checkLookup(string(text), argument.Location)
		case isText && slices.Contains(selectors, function):
			l.checkType(string(text), argument.Location)
		}
	})
	ast.WalkRefs(clause, func(ref ast.Ref) bool {
		root, steps := ref[0].String(), literalSteps(ref)
		switch from, followed := origins[root]; {
		case len(steps) == 0:
		case root == "input":
			l.checkInput(steps, ref[0].Location)
		case followed && from.lookup != "":
			l.checkLiveField(from.lookup, steps[0], ref[0].Location)
		case followed && from.selected:
			l.checkChange(l.rule.Types(), ref, ref[0].Location)
		case followed:
			l.checkChange([]string{from.resourceType}, ref, ref[0].Location)
		}
		return false
	})
}

func (l *linter) checkInput(steps []string, at *ast.Location) {
	switch section := steps[0]; {
	case !slices.Contains(InputFields[""], section):
		l.refuse(at, unknown("input field", section, InputFields[""]))
	case len(steps) == 1:
	case section == "changes":
		l.checkType(steps[1], at)
	case section == "live":
		l.checkLookup(steps[1], at)
		if len(steps) > 2 && !slices.Contains(listFields, steps[2]) {
			l.refuse(at, unknown("field of a lookup", steps[2], listFields))
		}
	case InputFields[section] != nil && !slices.Contains(InputFields[section], steps[1]):
		l.refuse(at, unknown("field of input."+section, steps[1], InputFields[section]))
	}
}

func (l *linter) checkChange(types []string, ref ast.Ref, at *ast.Location) {
	field := literalSteps(ref)[0]
	if !slices.Contains(ChangeFields, field) && (!l.rule.IsBuiltIn() || !slices.Contains(normalForms, field)) {
		l.doubt(at, unknown("field of a change", field, ChangeFields))
	}
	var path []string
	for _, step := range ref[2:] {
		if name, ok := step.Value.(ast.String); ok {
			path = append(path, string(name))
		} else if variable, named := step.Value.(ast.Var); named && !variable.IsWildcard() {
			break
		}
	}
	if len(path) > 0 && slices.Contains([]string{"before", "after", "config", "changed", "drifted"}, field) {
		l.checkPath(types, strings.Join(path, "."), at)
	}
}

func (l *linter) checkLiveField(name, field string, at *ast.Location) {
	if lookup, known := rancher.Find(name); known && !slices.Contains(lookup.TopFields(), field) {
		l.doubt(at, unknown("field of the lookup "+name, field, lookup.TopFields()))
	}
}
