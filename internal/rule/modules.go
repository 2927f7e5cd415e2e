package rule

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/policies"
)

var libraryPackage = ast.MustParseRef("data.cattleguard.lib")

// Modules returns what must be compiled to run rules: their files, all of a team's so that a broken
// one shows on any plan, and the parts of the library that any of these uses.
func (l *Library) Modules(rules []*Rule) (map[string]*ast.Module, error) {
	var pending []string
	for _, rule := range rules {
		if rule.IsBuiltIn() {
			pending = append(pending, rule.File)
		}
	}
	return withLibrary(maps.Clone(l.team), pending)
}

// HasTeamFiles is true if a run has any policy that is not built in.
func (l *Library) HasTeamFiles() bool {
	return len(l.team) > 0
}

// WithLibrary adds to modules the parts of the library that they use.
func WithLibrary(modules map[string]*ast.Module) (map[string]*ast.Module, error) {
	return withLibrary(modules, nil)
}

func withLibrary(modules map[string]*ast.Module, pending []string) (map[string]*ast.Module, error) {
	for _, module := range modules {
		pending = append(pending, libraryFiles(module)...)
	}
	for i := 0; i < len(pending); i++ {
		name := "cattleguard/" + pending[i]
		if modules[name] != nil {
			continue
		}
		text, err := fs.ReadFile(policies.FS, pending[i])
		if err != nil {
			return nil, err
		}
		if modules[name], err = ast.ParseModuleWithOpts(name, string(text), ast.ParserOptions{Capabilities: syntax(), RegoVersion: ast.RegoV1}); err != nil {
			return nil, err
		}
		pending = append(pending, libraryFiles(modules[name])...)
	}
	return modules, nil
}

// libraryFiles lists the files of the packages that a module names. A package is one file, or one folder.
func libraryFiles(module *ast.Module) (files []string) {
	var names []string
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		switch prefix := ref.GroundPrefix(); {
		case len(prefix) > len(libraryPackage) && prefix.HasPrefix(libraryPackage):
			names = append(names, strings.Trim(prefix[len(libraryPackage)].String(), `"`))
		case len(prefix) > 1 && libraryPackage.HasPrefix(prefix):
			names = append(names, "*")
		}
		return false
	})
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		// A name that is no valid pattern is no package either.
		single, _ := fs.Glob(policies.FS, "lib/"+name+".rego")
		several, _ := fs.Glob(policies.FS, "lib/"+name+"/*.rego")
		files = slices.Concat(files, single, several)
	}
	return slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.rego") })
}
