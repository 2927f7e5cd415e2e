// Package engine compiles rules and evaluates them in a sandbox.
package engine

import (
	"errors"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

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

// idleStages check the built-in rules, or rewrite what they do not use. The tests run them, and
// hold that they change nothing; a run only saves their time.
var idleStages = []ast.StageID{
	ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports, ast.StageCheckVoidCalls,
	ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads, ast.StageCheckSafetyRuleBodies,
	ast.StageCheckRecursion, ast.StageCheckTypes, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins,
	ast.StageRewriteRuleHeadRefs, ast.StageRewritePrintCalls, ast.StageRewriteWithValues, ast.StageRewriteTestRulesForTracing,
	ast.StageParseMetadataBlocks, ast.StageSetAnnotationSet, ast.StageRewriteRegoMetadataCalls,
	ast.StageSetGraph, ast.StageBuildRequiredCapabilities,
}

// Engine evaluates the rules that it was compiled for. A team's are compiled apart from the built-in
// ones, so that neither can alter the other, even under the same id.
type Engine struct {
	builtIn, team *ast.Compiler
}

// Compile gets the tasks' rules ready, and all of a team's.
func Compile(library *rule.Library, tasks []rule.Task) (*Engine, error) {
	rules := make([]*rule.Rule, len(tasks))
	for i, task := range tasks {
		rules[i] = task.Rule
	}
	builtIn, builtInErr := rule.BuiltInModules(rules)
	team, teamErr := library.TeamModules()
	if err := errors.Join(builtInErr, teamErr); err != nil {
		return nil, err
	}
	e := &Engine{builtIn: ast.NewCompiler().WithCapabilities(sandbox()).WithSkipStages(idleStages...)}
	if e.builtIn.Compile(builtIn); e.builtIn.Failed() {
		return nil, e.builtIn.Errors
	}
	if len(team) > 0 {
		e.team = ast.NewCompiler().WithCapabilities(sandbox())
		if e.team.Compile(team); e.team.Failed() {
			return nil, e.team.Errors
		}
	}
	return e, nil
}

func (e *Engine) compilerOf(r *rule.Rule) *ast.Compiler {
	if r.IsBuiltIn() {
		return e.builtIn
	}
	return e.team
}
