package rule

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/policies"
)

// BuiltInModules returns what must be compiled to run the built-in ones among rules: the files in their
// folders, and the library's packages that those use.
func BuiltInModules(rules []*Rule) (map[string]*ast.Module, error) {
	var files []string
	for _, rule := range rules {
		if rule.IsBuiltIn() {
			files = append(files, sourcesAt(path.Dir(rule.File)+"/*.rego")...)
		}
	}
	own, err := parseBuiltIn(files)
	if err != nil {
		return nil, err
	}
	return WithLibrary(byFile(own))
}

// TeamModules returns all of a team's files, so that a broken one shows on any plan, and the library's packages that they use.
func (l *Library) TeamModules() (map[string]*ast.Module, error) {
	return WithLibrary(l.team)
}

// WithLibrary gives the modules and the library's packages that they name, then those that these name, and so on.
func WithLibrary(modules map[string]*ast.Module) (map[string]*ast.Module, error) {
	all, seen := map[string]*ast.Module{}, map[string]bool{}
	for added := slices.Collect(maps.Values(modules)); len(added) > 0; {
		var files []string
		for _, pkg := range packagesNamedBy(added) {
			if !seen[pkg] {
				seen[pkg], files = true, append(files, libraryFiles()[pkg]...)
			}
		}
		var err error
		if added, err = parseBuiltIn(files); err != nil {
			return nil, err
		}
		maps.Copy(all, byFile(added))
	}
	maps.Copy(all, modules)
	return all, nil
}

func byFile(modules []*ast.Module) map[string]*ast.Module {
	named := make(map[string]*ast.Module, len(modules))
	for _, module := range modules {
		named[module.Package.Location.File] = module
	}
	return named
}

var libraryPackageLine = regexp.MustCompile(`package cattleguard\.lib\.(\w+)`)

// libraryFiles has the files of each of the library's packages. A subject's folder holds several packages.
var libraryFiles = sync.OnceValue(func() map[string][]string {
	files := map[string][]string{}
	for _, file := range append(sourcesAt("lib/*.rego"), sourcesAt("lib/*/*.rego")...) {
		// An embedded file that is listed can be read.
		text, _ := policies.FS.ReadFile(file)
		if line := libraryPackageLine.FindSubmatch(text); line != nil {
			files[string(line[1])] = append(files[string(line[1])], file)
		}
	}
	return files
})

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
