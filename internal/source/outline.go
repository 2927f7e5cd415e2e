package source

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/cattleguard/cattleguard/internal/plan"
)

// A chain of locals and variables is never this long, unless it is a cycle.
const maxHops = 32

// Outline gives the keys of a string that is yamlencode of an object, with plan.Unknown for each
// value that the source code does not settle. It is nil if the keys themselves cannot be told.
func (m *Module) Outline(unresolved plan.Unresolved) map[string]any {
	block, inside := m.instance(unresolved.Address, unresolved.Variables)
	if block == nil {
		return nil
	}
	body, _ := block.Body.(*hclsyntax.Body)
	for i, name := range unresolved.Path[:len(unresolved.Path)-1] {
		position := 0
		if i == len(unresolved.Path)-2 {
			position = unresolved.Position
		}
		if body = nestedBlock(body, name, position); body == nil {
			return nil
		}
	}
	found := attribute(body, unresolved.Path[len(unresolved.Path)-1])
	if found == nil {
		return nil
	}
	document, _ := plainValue(inside.encoded(found.Expr, maxHops)).(map[string]any)
	return document
}

// instance finds a resource's block through local modules, and the scope of that instance of it.
func (m *Module) instance(address string, variables map[string]any) (*hcl.Block, *scope) {
	steps, _ := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	current := &scope{folder: m.folder(m.Dir), variables: variables, named: map[string]cty.Value{}}
	for len(steps) >= 2 && current.folder != nil && !current.folder.overridden {
		block, key := current.folder.blocks[stepName(steps[0])+"."+stepName(steps[1])], cty.NilVal
		if steps = steps[2:]; len(steps) > 0 {
			if index, repeated := steps[0].(hcl.TraverseIndex); repeated {
				key, steps = index.Key, steps[1:]
			}
		}
		if block == nil {
			break
		}
		if block.Type == "resource" {
			return block, current.inside(block, key)
		}
		current = &scope{folder: m.child(current.folder, block), call: block, caller: current.inside(block, key), named: map[string]cty.Value{}}
	}
	return nil, nil
}

func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return step.Name
	case hcl.TraverseAttr:
		return step.Name
	}
	return ""
}

// nestedBlock is nil where a dynamic block leaves the positions open.
func nestedBlock(body *hclsyntax.Body, name string, position int) *hclsyntax.Body {
	if body == nil {
		return nil
	}
	var bodies []*hclsyntax.Body
	for _, block := range body.Blocks {
		if block.Type == "dynamic" && slices.Contains(block.Labels, name) {
			return nil
		}
		if block.Type == name {
			bodies = append(bodies, block.Body)
		}
	}
	if position >= len(bodies) {
		return nil
	}
	return bodies[position]
}

// encoded gives the value that an expression passes to yamlencode, through locals and module variables.
func (s *scope) encoded(expression hcl.Expression, hops int) cty.Value {
	if call, ok := expression.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 1 && (call.Name == "yamlencode" || call.Name == "jsonencode") {
		return s.evaluate(call.Args[0])
	}
	reference, problems := hcl.AbsTraversalForExpr(expression)
	if problems.HasErrors() || len(reference) != 2 || hops == 0 {
		return cty.DynamicVal
	}
	name := stepName(reference[1])
	if local := s.folder.locals[name]; local != nil && reference.RootName() == "local" {
		return s.encoded(local, hops-1)
	}
	if s.call != nil && reference.RootName() == "var" {
		if argument := attribute(s.call.Body, name); argument != nil {
			return s.caller.encoded(argument.Expr, hops-1)
		}
	}
	return cty.DynamicVal
}

// plainValue gives a value as decoded JSON would have it.
func plainValue(value cty.Value) any {
	switch kind := value.Type(); {
	case !value.IsKnown():
		return unknownValue(value)
	case value.IsNull():
		return nil
	case kind == cty.String:
		return value.AsString()
	case kind == cty.Bool:
		return value.True()
	case kind == cty.Number:
		number, _ := value.AsBigFloat().Float64()
		return number
	case kind.IsObjectType() || kind.IsMapType():
		fields := map[string]any{}
		for name, field := range value.AsValueMap() {
			fields[name] = plainValue(field)
		}
		return fields
	}
	items := []any{}
	for _, item := range value.AsValueSlice() {
		items = append(items, plainValue(item))
	}
	return items
}

// unknownValue keeps the name of a flag such as "oidc-issuer-url=${...}", which tells what it cannot be.
func unknownValue(value cty.Value) string {
	if value.Type() == cty.String {
		if name, _, isFlag := strings.Cut(value.Range().StringPrefix(), "="); isFlag {
			return name + "=" + plan.Unknown
		}
	}
	return plan.Unknown
}
