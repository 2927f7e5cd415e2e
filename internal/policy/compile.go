package policy

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"
)

// The schema builtins follow $ref to URLs and files.
var forbiddenBuiltins = []string{"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema"}

// sandbox leaves policies no way to reach the network, files or the environment.
var sandbox = sync.OnceValue(func() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion(ast.CapabilitiesRegoVersion(ast.RegoV0))
	capabilities.Builtins = slices.DeleteFunc(capabilities.Builtins, func(builtin *ast.Builtin) bool {
		return slices.Contains(forbiddenBuiltins, builtin.Name)
	})
	// Old Rego and new run side by side.
	capabilities.Features = append(capabilities.Features, ast.Features...)
	// Empty allows no host; nil would allow all.
	capabilities.AllowNet = []string{}
	return capabilities
})

// checkingStages only find mistakes. The tests run them on the built-in rules, so that a check need not.
var checkingStages = []ast.StageID{
	ast.StageCheckTypes, ast.StageCheckRecursion, ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs,
	ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageCheckVoidCalls,
	ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckUnusedImports,
	ast.StageCheckSafetyRuleHeads, ast.StageBuildRequiredCapabilities,
}

// Engine evaluates the rules that it was compiled for.
type Engine struct {
	compiler *ast.Compiler
}

// Compile compiles the tasks' rules and the library files that they import.
func (l *Library) Compile(tasks []Task) (*Engine, error) {
	var files []string
	withTeam := false
	for _, task := range tasks {
		if task.Rule.Family == "" {
			withTeam = true
		} else if !slices.Contains(files, task.Rule.File) {
			files = append(files, task.Rule.File)
		}
	}
	compiler, err := l.compile(files, withTeam)
	return &Engine{compiler}, err
}

func (l *Library) compile(files []string, withTeam bool) (*ast.Compiler, error) {
	if withTeam {
		files = append(files, l.sharedFiles()...)
	}
	modules, err := l.parse(l.withImports(files))
	if err != nil {
		return nil, err
	}
	compiler := ast.NewCompiler().WithCapabilities(sandbox())
	if withTeam {
		maps.Copy(modules, l.team)
	} else {
		compiler.WithSkipStages(checkingStages...)
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, compiler.Errors
	}
	return compiler, nil
}

func (l *Library) sharedFiles() []string {
	return slices.DeleteFunc(sortedKeys(l.builtIn), func(file string) bool {
		return !strings.HasPrefix(file, "lib/") || strings.HasSuffix(file, "_test.rego")
	})
}

func (l *Library) parse(files []string) (map[string]*ast.Module, error) {
	parsed := make([]*ast.Module, len(files))
	var group errgroup.Group
	for i, file := range files {
		group.Go(func() (err error) {
			options := ast.ParserOptions{Capabilities: sandbox(), RegoVersion: ast.RegoV1}
			parsed[i], err = ast.ParseModuleWithOpts("cattleguard/"+file, l.builtIn[file], options)
			return err
		})
	}
	err := group.Wait()
	modules := make(map[string]*ast.Module, len(files))
	for i, file := range files {
		modules["cattleguard/"+file] = parsed[i]
	}
	return modules, err
}
