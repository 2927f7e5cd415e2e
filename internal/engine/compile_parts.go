package engine

import (
	"maps"
	"runtime"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/internal/crash"
)

// treeStages are those that need all the modules at once.
var treeStages = []ast.StageID{ast.StageSetModuleTree, ast.StageSetRuleTree, ast.StageBuildRuleIndices}

// compileInParts uses every processor, where OPA's compiler uses one. To rewrite a package, a compiler
// needs no more of the others than the tree of their rules. A last compiler indexes the rewritten rules.
func compileInParts(modules map[string]*ast.Module) (*ast.Compiler, error) {
	parts, tree := dealPackages(modules, runtime.GOMAXPROCS(0)), ast.NewRuleTree(ast.NewModuleTree(modules))
	compilers := make([]*ast.Compiler, len(parts))
	var group errgroup.Group
	for i, part := range parts {
		group.Go(func() (err error) {
			defer crash.Catch(&err)
			compilers[i] = newCompiler(slices.Concat(idleStages, treeStages)...)
			compilers[i].RuleTree = tree
			return compile(compilers[i], part)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	rewritten := map[string]*ast.Module{}
	for _, compiler := range compilers {
		maps.Copy(rewritten, compiler.Modules)
	}
	whole := newCompiler(slices.DeleteFunc(ast.AllStages(), func(stage ast.StageID) bool { return stage == ast.StageBuildRuleIndices })...)
	whole.ModuleTree = ast.NewModuleTree(rewritten)
	whole.RuleTree = ast.NewRuleTree(whole.ModuleTree)
	// It is given the tree and no modules, since it would copy those.
	err := compile(whole, nil)
	whole.Modules = rewritten
	return whole, err
}

// dealPackages gives each package to the part that has the fewest rules so far.
func dealPackages(modules map[string]*ast.Module, count int) []map[string]*ast.Module {
	parts, sizes, partOf := make([]map[string]*ast.Module, count), make([]int, count), map[string]int{}
	for i := range parts {
		parts[i] = map[string]*ast.Module{}
	}
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		module := modules[file]
		at, isDealt := partOf[module.Package.String()]
		if !isDealt {
			at = slices.Index(sizes, slices.Min(sizes))
		}
		partOf[module.Package.String()], parts[at][file] = at, module
		sizes[at] += len(module.Rules)
	}
	return parts
}
