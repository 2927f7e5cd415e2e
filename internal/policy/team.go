package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

var reservedPackages = ast.Ref{ast.DefaultRootDocument, ast.StringTerm("cattleguard")}

// Folder is a folder of a team's policies: the text of each .rego file, by path.
type Folder struct {
	Name  string
	Files map[string]string
}

// Add loads a team's folders. They are compiled in full, so that a broken policy shows on any plan.
func (l *Library) Add(folders []Folder) (err error) {
	if len(folders) == 0 {
		return nil
	}
	before := len(l.Rules)
	for _, folder := range folders {
		if err := l.addFolder(folder); err != nil {
			return err
		}
	}
	if len(l.Rules) == before {
		return fmt.Errorf(`%s holds no rule: expected package cattleguard.rules["ID"], or package main with deny, warn or violation`, folders[0].Name)
	}
	l.sort()
	if l.teamCompiler, err = l.compileTeam(); err != nil {
		return err
	}
	return l.checkTeamRules()
}

func (l *Library) addFolder(folder Folder) error {
	loaded := false
	for _, file := range sortedKeys(folder.Files) {
		if strings.HasSuffix(file, "_test.rego") {
			continue
		}
		loaded = true
		if l.team[file] != nil {
			continue
		}
		module, err := parseTeamModule(file, folder.Files[file])
		if err != nil {
			return err
		}
		l.team[file] = module
		l.teamUsesLibrary = l.teamUsesLibrary || strings.Contains(folder.Files[file], "cattleguard")
		if err := l.addRules(file, folder.Files[file], module); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if !loaded {
		return fmt.Errorf("%s holds no .rego policy", folder.Name)
	}
	return nil
}

// parseTeamModule also takes Rego from before OPA 1.0, which many conftest policies are.
func parseTeamModule(file, text string) (*ast.Module, error) {
	options := ast.ParserOptions{Capabilities: sandbox(), ProcessAnnotation: true, RegoVersion: ast.RegoV1}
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

func (l *Library) addRules(file, text string, module *ast.Module) error {
	packagePath := module.Package.Path
	if packagePath.Equal(conftestPackage) {
		l.addConftestRules(file, module)
		return nil
	}
	if !packagePath.HasPrefix(reservedPackages) {
		return nil
	}
	id, header := ruleID(text)
	if id == "" {
		return errors.New(`packages under cattleguard are reserved, except for cattleguard.rules["ID"]`)
	}
	if other := l.Rule(id); other != nil {
		return fmt.Errorf("rule %s is already defined in %s; a rule is one file with an id of its own", id, other.File)
	}
	rule, err := parseRule(file, id, header)
	if err == nil {
		l.Rules = append(l.Rules, rule)
	}
	return err
}

// checkTeamRules catches the two mistakes that would make a rule pass everything in silence.
func (l *Library) checkTeamRules() error {
	for _, rule := range l.Rules {
		module := l.team[rule.File]
		if module == nil || rule.conftest != "" {
			continue
		}
		if !slices.ContainsFunc(module.Rules, func(r *ast.Rule) bool { return slices.Contains([]string{"findings", "unverified"}, headName(r)) }) {
			return fmt.Errorf("%s: rule %s defines no findings", rule.File, rule.ID)
		}
		for _, name := range lookupsRead(module) {
			if !slices.Contains(rule.Lookups(), name) {
				return fmt.Errorf("%s: rule %s reads the lookup %q, which no trigger in its METADATA lists", rule.File, rule.ID, name)
			}
		}
	}
	return nil
}

func headName(rule *ast.Rule) string {
	return rule.Head.Ref()[0].String()
}

// lookupsRead finds the lookups that a module names in input.live.NAME or in live.FUNCTION("NAME").
func lookupsRead(module *ast.Module) []string {
	var names []string
	add := func(term *ast.Term) {
		if text, ok := term.Value.(ast.String); ok {
			name, _, _ := strings.Cut(string(text), "/")
			names = append(names, name)
		}
	}
	call := func(terms []*ast.Term) {
		operator := strings.TrimPrefix(terms[0].String(), "data.cattleguard.lib.")
		if strings.HasPrefix(operator, "live.") && len(terms) > 1 {
			add(terms[1])
		}
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Call:
			call(node)
		case *ast.Expr:
			if terms, ok := node.Terms.([]*ast.Term); ok {
				call(terms)
			}
		case ast.Ref:
			if len(node) > 2 && node.HasPrefix(ast.MustParseRef("input.live")) {
				add(node[2])
			}
		}
		return false
	}).Walk(module)
	return names
}
