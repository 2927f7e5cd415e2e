package policy

import (
	"maps"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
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

// Engine evaluates the rules that it was compiled for.
type Engine struct {
	builtIn, team *ast.Compiler
}

func (e *Engine) compilerOf(rule *Rule) *ast.Compiler {
	if rule.Family == "" {
		return e.team
	}
	return e.builtIn
}

// Compile gets the tasks' rules ready. The built-in ones have been through every stage of the
// compiler but those that build its tables.
func (l *Library) Compile(tasks []Task) (*Engine, error) {
	ids := make([]string, len(tasks))
	for i, task := range tasks {
		ids[i] = task.Rule.ID
	}
	modules, err := l.bundle.modules(ids)
	if err != nil {
		return nil, err
	}
	tables := []ast.StageID{ast.StageSetModuleTree, ast.StageSetRuleTree, ast.StageBuildRuleIndices}
	done := slices.DeleteFunc(ast.AllStages(), func(stage ast.StageID) bool { return slices.Contains(tables, stage) })
	compiler, err := compile(modules, done...)
	if err != nil {
		return nil, err
	}
	return &Engine{builtIn: compiler, team: l.teamCompiler}, nil
}

func (l *Library) compileTeam() (*ast.Compiler, error) {
	modules := maps.Clone(l.team)
	if l.teamUsesLibrary {
		shared, err := l.sources.parse("lib/")
		if err != nil {
			return nil, err
		}
		maps.Copy(modules, shared)
	}
	return compile(modules)
}

func compile(modules map[string]*ast.Module, skipped ...ast.StageID) (*ast.Compiler, error) {
	compiler := ast.NewCompiler().WithCapabilities(sandbox()).WithSkipStages(skipped...)
	if compiler.Compile(modules); compiler.Failed() {
		return nil, compiler.Errors
	}
	return compiler, nil
}
