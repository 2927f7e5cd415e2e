package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/regotree"
)

// bundle is the built-in rules after parsing and compiling, which take longer than all the rest of
// a usual run. The embedded one is only a cache: if the source has changed, it is made afresh.
type bundle struct {
	digest string
	rules  []*Rule
	// definitions holds each Rego rule and function, under a name such as lib/text/join.
	definitions map[string]definition
}

// definition has the names of the others that it uses, with commas between them.
type definition struct{ file, uses, clauses string }

// String gives the cache: a line for the digest, one for the metadata, and one for each definition.
func (b *bundle) String() string {
	// These are plain fields, so they marshal. In a trigger a nil list means "any", and an empty one "none".
	rules, _ := json.Marshal(b.rules, json.FormatNilSliceAsNull(true))
	lines := []string{b.digest, string(rules)}
	for _, name := range sortedKeys(b.definitions) {
		d := b.definitions[name]
		lines = append(lines, strings.Join([]string{name, d.file, d.uses, d.clauses}, " "))
	}
	return strings.Join(lines, "\n") + "\n"
}

func loadBundle(s sources, cache string) (*bundle, error) {
	b, lines := &bundle{digest: s.digest(), definitions: map[string]definition{}}, strings.Split(strings.TrimSpace(cache), "\n")
	if lines[0] != b.digest {
		return buildBundle(s)
	}
	for _, line := range lines[2:] {
		fields := strings.SplitN(line, " ", 4)
		b.definitions[fields[0]] = definition{fields[1], fields[2], fields[3]}
	}
	return b, json.Unmarshal([]byte(lines[1]), &b.rules)
}

func buildBundle(s sources) (*bundle, error) {
	modules, err := s.parse("")
	if err != nil {
		return nil, err
	}
	compiler, err := compile(modules)
	if err != nil {
		return nil, err
	}
	b := &bundle{digest: s.digest(), definitions: map[string]definition{}}
	for _, file := range sortedKeys(s) {
		if err := b.add(file, s[file], compiler.Modules["cattleguard/"+file]); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return b, nil
}

func (b *bundle) add(file, text string, compiled *ast.Module) error {
	if id, header := ruleID(text); id != "" {
		rule, err := parseRule(file, id, header)
		if err != nil {
			return err
		}
		rule.Family = path.Dir(path.Dir(file))
		b.rules = append(b.rules, rule)
	}
	clauses := map[string][]*ast.Rule{}
	for _, rule := range compiled.Rules {
		name := definitionName(rule.Ref())
		clauses[name] = append(clauses[name], rule)
	}
	for name, rules := range clauses {
		encoded, err := regotree.Encode(rules)
		if err != nil {
			return err
		}
		b.definitions[name] = definition{file, strings.Join(definitionsUsed(rules), ","), encoded}
	}
	return nil
}

// definitionName turns data.cattleguard.lib.text.join into lib/text/join.
func definitionName(ref ast.Ref) string {
	var steps []string
	for _, step := range ref[2:min(len(ref), 5)] {
		steps = append(steps, strings.Trim(step.String(), `"`))
	}
	return strings.Join(steps, "/")
}

func definitionsUsed(rules []*ast.Rule) (names []string) {
	for _, rule := range rules {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			if ref.HasPrefix(reservedPackages) {
				names = append(names, definitionName(ref))
			}
			return false
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// modules returns the rules with these ids, and only those parts of the library that they use.
func (b *bundle) modules(ids []string) (map[string]*ast.Module, error) {
	var pending []string
	for _, id := range ids {
		for _, set := range answerSets {
			if name := path.Join("rules", id, set); b.definitions[name].file != "" {
				pending = append(pending, name)
			}
		}
	}
	modules, loaded := map[string]*ast.Module{}, map[string]bool{"": true}
	for i := 0; i < len(pending); i++ {
		name := pending[i]
		if loaded[name] {
			continue
		}
		d, defined := b.definitions[name]
		if !defined {
			return nil, fmt.Errorf("a built-in rule refers to %s, which is not a rule or a function", name)
		}
		loaded[name], pending = true, append(pending, strings.Split(d.uses, ",")...)
		if modules[d.file] == nil {
			steps := strings.Split(name, "/")
			modules[d.file] = &ast.Module{Package: &ast.Package{Path: reservedPackages.Append(ast.StringTerm(steps[0])).Append(ast.StringTerm(steps[1]))}}
		}
		modules[d.file].Rules = append(modules[d.file].Rules, regotree.Decode(d.clauses, "cattleguard/"+d.file)...)
	}
	return modules, nil
}
