package policy

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/policies"
)

// Library is the built-in rules and a team's own.
type Library struct {
	// Rules is sorted by id.
	Rules []*Rule
	// builtIn holds the embedded modules' text by file name; they are parsed only when needed.
	builtIn map[string]string
	team    map[string]*ast.Module
}

// BuiltIn returns the library of embedded rules.
func BuiltIn() (*Library, error) {
	l := &Library{builtIn: map[string]string{}, team: map[string]*ast.Module{}}
	files, err := fs.Glob(policies.FS, "*/*/rule.rego")
	if err != nil {
		return nil, err
	}
	shared, err := fs.Glob(policies.FS, "lib/*.rego")
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Concat(files, shared) {
		text, err := fs.ReadFile(policies.FS, file)
		if err != nil {
			return nil, err
		}
		l.builtIn[file] = string(text)
	}
	l.Rules = make([]*Rule, len(files))
	var group errgroup.Group
	for i, file := range files {
		group.Go(func() (err error) {
			id, header := ruleID(l.builtIn[file])
			if l.Rules[i], err = parseRule(file, id, header); err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
			l.Rules[i].Family = path.Dir(path.Dir(file))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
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

var libraryImport = regexp.MustCompile(`(?m)^import data\.cattleguard\.lib\.(\w+)`)

// withImports adds the library files that the named built-in files import, at any remove.
func (l *Library) withImports(files []string) []string {
	for i := 0; i < len(files); i++ {
		for _, found := range libraryImport.FindAllStringSubmatch(l.builtIn[files[i]], -1) {
			if imported := "lib/" + found[1] + ".rego"; !slices.Contains(files, imported) {
				files = append(files, imported)
			}
		}
	}
	return files
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
