// Package engine compiles rules and evaluates them in a sandbox.
package engine

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// The schema builtins follow $ref to URLs and files.
var forbiddenBuiltins = []string{"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema"}

// sandbox leaves policies no way to reach the network, files or the environment.
var sandbox = sync.OnceValue(func() *ast.Capabilities {
	capabilities := rule.Capabilities()
	capabilities.Builtins = slices.DeleteFunc(slices.Clone(capabilities.Builtins), func(builtin *ast.Builtin) bool {
		return slices.Contains(forbiddenBuiltins, builtin.Name)
	})
	// Empty allows no host; nil would allow all.
	capabilities.AllowNet = []string{}
	return &capabilities
})

// idleStages check the built-in rules, or rewrite or index what they do not use. The tests run them, and
// hold that they change nothing; a run only saves their time.
var idleStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckSafetyRuleBodies,
	ast.StageCheckRecursion, ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins,
	ast.StageRewriteRuleHeadRefs, ast.StageRewritePrintCalls, ast.StageRewriteWithValues, ast.StageRewriteTestRulesForTracing,
	ast.StageParseMetadataBlocks, ast.StageSetAnnotationSet, ast.StageRewriteRegoMetadataCalls,
	ast.StageSetGraph, ast.StageBuildComprehensionIndices, ast.StageBuildRequiredCapabilities,
}

// Engine evaluates the rules that it was compiled for. A team's are compiled apart from the built-in
// ones, so that neither can alter the other, even under the same id.
type Engine struct {
	// builtIn waits until the built-in rules are compiled.
	builtIn func() (*ast.Compiler, error)
	team    *ast.Compiler
}

// Compile gets the tasks' rules ready, and all of a team's. Only a team's can be broken, so it does
// not wait for the others: they compile while their input is put together.
func Compile(library *rule.Library, tasks []rule.Task) (*Engine, error) {
	e := &Engine{builtIn: sync.OnceValues(func() (*ast.Compiler, error) { return compileBuiltIn(tasks) })}
	go func() { _, _ = e.builtIn() }()
	team, err := library.TeamModules()
	if err == nil && len(team) > 0 {
		e.team = newCompiler()
		err = compile(e.team, team)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

func compileBuiltIn(tasks []rule.Task) (_ *ast.Compiler, err error) {
	defer crash.Catch(&err)
	rules := make([]*rule.Rule, len(tasks))
	for i, task := range tasks {
		rules[i] = task.Rule
	}
	modules, err := rule.BuiltInModules(rules)
	if err != nil {
		return nil, err
	}
	return compileInParts(modules)
}

func newCompiler(skipped ...ast.StageID) *ast.Compiler {
	return ast.NewCompiler().WithCapabilities(sandbox()).WithSkipStages(skipped...)
}

func compile(compiler *ast.Compiler, modules map[string]*ast.Module) error {
	if compiler.Compile(modules); compiler.Failed() {
		return compiler.Errors
	}
	return nil
}

func (e *Engine) compilerOf(r *rule.Rule) (*ast.Compiler, error) {
	if r.IsBuiltIn() {
		return e.builtIn()
	}
	return e.team, nil
}
