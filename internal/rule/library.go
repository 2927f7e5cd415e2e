package rule

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/policies"
)

// Library is the built-in rules and a team's own.
type Library struct {
	// Rules is sorted by id.
	Rules []*Rule
	// Account is the module that says which clusters and machines the changes touch. It runs as a rule does.
	Account *Rule
	// Doubts are the likely slips in a team's rules that cannot be proved to be errors.
	Doubts []Doubt
	// Clashes are the ids that both a team's rule and a built-in one have.
	Clashes []Clash

	team map[string]*ast.Module
}

// Clash is a team's rule, and the built-in rule that has given up its id to it.
type Clash struct{ Team, BuiltIn *Rule }

const (
	accountFile     = "account/account.rego"
	displacedPrefix = "cattleguard."
)

// syntax lets old Rego and new be parsed side by side. Working it out takes longer than parsing a file.
var syntax = sync.OnceValue(func() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion(ast.CapabilitiesRegoVersion(ast.RegoV0))
	capabilities.Features = append(capabilities.Features, ast.Features...)
	return capabilities
})

// Capabilities is the language that rules are written in, before the sandbox takes from it.
func Capabilities() ast.Capabilities {
	return *syntax()
}

var throughPackageLine = regexp.MustCompile(`(?m)^package .*$`)

// BuiltIn returns the library of embedded rules. Only their metadata is parsed, since a run needs few of them.
func BuiltIn() (*Library, error) {
	files, err := fs.Glob(policies.FS, "*/*/rule.rego")
	if err != nil {
		return nil, err
	}
	rules, err := inParallel(append([]string{accountFile}, files...), readHeader)
	if err != nil {
		return nil, err
	}
	l := &Library{Account: rules[0], Rules: rules[1:], team: map[string]*ast.Module{}}
	l.sort()
	return l, nil
}

func readHeader(file string) (*Rule, error) {
	text, err := fs.ReadFile(policies.FS, file)
	if err != nil {
		return nil, err
	}
	if line := throughPackageLine.FindIndex(text); line != nil {
		text = text[:line[1]]
	}
	header, err := Parse(file, string(text))
	if err != nil {
		return nil, err
	}
	rule, err := describe(file, path.Base(path.Dir(file)), header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	rule.Family, _, _ = strings.Cut(file, "/")
	return rule, nil
}

// Parse also takes Rego from before OPA 1.0, which many conftest policies are.
func Parse(file, text string) (*ast.Module, error) {
	options := ast.ParserOptions{Capabilities: syntax(), ProcessAnnotation: true, RegoVersion: ast.RegoV1}
	module, err := ast.ParseModuleWithOpts(file, text, options)
	if err == nil {
		return module, nil
	}
	options.RegoVersion = ast.RegoV0
	if old, oldErr := ast.ParseModuleWithOpts(file, text, options); oldErr == nil {
		return old, nil
	}
	return nil, err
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
	return l.idsWhere(func(*Rule) bool { return true })
}

// Fixed lists the rules that can be neither waived nor overridden.
func (l *Library) Fixed() []string {
	return l.idsWhere(func(rule *Rule) bool { return rule.AlwaysBlocks })
}

func (l *Library) idsWhere(wanted func(*Rule) bool) (ids []string) {
	for _, rule := range l.Rules {
		if wanted(rule) {
			ids = append(ids, rule.ID)
		}
	}
	return ids
}

// NeedsWholePlan reports whether a conftest policy is loaded.
func (l *Library) NeedsWholePlan() bool {
	return slices.ContainsFunc(l.Rules, func(rule *Rule) bool { return rule.Conftest != "" })
}

// NeedsAllTypes reports whether a rule may judge another provider's resources.
func (l *Library) NeedsAllTypes() bool {
	return slices.ContainsFunc(l.Rules, func(rule *Rule) bool {
		return rule.Conftest == "" && len(rule.Triggers) == 0 ||
			slices.ContainsFunc(rule.Types(), func(pattern string) bool { return !strings.HasPrefix(pattern, "rancher2_") })
	})
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
