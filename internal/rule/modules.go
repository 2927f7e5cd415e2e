package rule

import (
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/policies"
)

// BuiltInModules returns what must be compiled to run the built-in ones among rules: the files in their
// folders, and the parts of the library that those use.
func BuiltInModules(rules []*Rule) (map[string]*ast.Module, error) {
	var files []string
	for _, rule := range rules {
		if rule.IsBuiltIn() {
			files = append(files, sourcesAt(path.Dir(rule.File)+"/*.rego")...)
		}
	}
	builtIn, err := parseBuiltIn(files)
	if err != nil {
		return nil, err
	}
	return link(builtIn, nil)
}

// TeamModules returns all of a team's files, so that a broken one shows on any plan, and the library's packages that they name.
func (l *Library) TeamModules() (map[string]*ast.Module, error) {
	return WithLibrary(l.team)
}

// WithLibrary gives a team's modules and the parts of the library that they use.
func WithLibrary(team map[string]*ast.Module) (map[string]*ast.Module, error) {
	return link(nil, team)
}

// link adds the library's definitions that the modules reach, and no others: compiling takes most of a small plan's time.
func link(builtIn []*ast.Module, team map[string]*ast.Module) (map[string]*ast.Module, error) {
	var wanted []definition
	for _, module := range builtIn {
		wanted = append(wanted, usedBy(module, module.Rules)...)
	}
	for _, module := range team {
		wanted = append(wanted, packagesNamedBy(module)...)
	}
	library := linker{packages: map[string][]*ast.Module{}, kept: map[*ast.Rule]bool{}}
	if err := library.keep(wanted); err != nil {
		return nil, err
	}
	modules := map[string]*ast.Module{}
	for _, module := range slices.Concat(builtIn, library.keptModules()) {
		modules[module.Package.Location.File] = module
	}
	maps.Copy(modules, team)
	return modules, nil
}

// linker holds the library's packages that are parsed so far, and their rules that are in use.
type linker struct {
	packages map[string][]*ast.Module
	kept     map[*ast.Rule]bool
}

// keep marks definitions, then those that they use, and so on.
func (l linker) keep(wanted []definition) error {
	for seen := map[definition]bool{}; len(wanted) > 0; {
		if err := l.parse(wanted); err != nil {
			return err
		}
		var next []definition
		for _, d := range wanted {
			if !seen[d] {
				seen[d], next = true, append(next, l.mark(d)...)
			}
		}
		wanted = next
	}
	return nil
}

// mark gives the definitions that d uses.
func (l linker) mark(d definition) (used []definition) {
	for _, module := range l.packages[d.pkg] {
		for _, rule := range module.Rules {
			if !l.kept[rule] && d.covers(rule) {
				l.kept[rule], used = true, append(used, usedBy(module, []*ast.Rule{rule})...)
			}
		}
	}
	return used
}

func (l linker) parse(wanted []definition) error {
	var files []string
	for _, d := range wanted {
		if _, parsed := l.packages[d.pkg]; !parsed {
			l.packages[d.pkg], files = nil, append(files, filesOf(d.pkg)...)
		}
	}
	modules, err := parseBuiltIn(files)
	for _, module := range modules {
		pkg := libraryNameOf(module)
		l.packages[pkg] = append(l.packages[pkg], module)
	}
	return err
}

func (l linker) keptModules() []*ast.Module {
	modules := slices.Concat(slices.Collect(maps.Values(l.packages))...)
	for _, module := range modules {
		module.Rules = slices.DeleteFunc(module.Rules, func(rule *ast.Rule) bool { return !l.kept[rule] })
	}
	return modules
}

// filesOf lists the files of a library package: one file, which may be in a subject's folder, or a whole folder.
func filesOf(pkg string) []string {
	if single := append(sourcesAt("lib/"+pkg+".rego"), sourcesAt("lib/*/"+pkg+".rego")...); len(single) == 1 && path.Base(path.Dir(single[0])) != pkg {
		return single
	}
	return sourcesAt("lib/" + pkg + "/*.rego")
}

// sourcesAt lists the embedded files that match, less the tests.
func sourcesAt(pattern string) []string {
	// A name that is no valid pattern matches no file.
	files, _ := fs.Glob(policies.FS, pattern)
	return slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.rego") })
}

func parseBuiltIn(files []string) ([]*ast.Module, error) {
	return inParallel(files, func(file string) (*ast.Module, error) {
		text, err := fs.ReadFile(policies.FS, file)
		if err != nil {
			return nil, err
		}
		module, err := ast.ParseModuleWithOpts("cattleguard/"+file, string(text), ast.ParserOptions{Capabilities: syntax(), RegoVersion: ast.RegoV1})
		// The compiler would copy them.
		if err == nil {
			module.Comments = nil
		}
		return module, err
	})
}

func inParallel[T any](files []string, read func(file string) (T, error)) ([]T, error) {
	results := make([]T, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() (err error) {
			defer crash.Catch(&err)
			results[i], err = read(file)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return results, nil
}
