package source

import (
	"encoding/json"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// scope evaluates expressions in one instance of a module, as far as the source code and the root
// variables tell. Whatever they do not tell, such as a resource's attribute, is an unknown value.
type scope struct {
	folder *folder
	// call is the module block and caller its scope. The root module has variables in their place.
	call      *hcl.Block
	caller    *scope
	variables map[string]any
	// repetition holds each or count, inside a repeated block.
	repetition map[string]cty.Value
	// named is shared by the scopes of one module instance, and makes a cycle end in an unknown value.
	named map[string]cty.Value
}

var functions = map[string]function.Function{
	"compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc, "distinct": stdlib.DistinctFunc, "flatten": stdlib.FlattenFunc,
	"format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "lookup": stdlib.LookupFunc, "merge": stdlib.MergeFunc,
}

func (s *scope) evaluate(expression hcl.Expression) cty.Value {
	roots := map[string]cty.Value{}
	members := map[string]map[string]cty.Value{"var": {}, "local": {}}
	for _, reference := range expression.Variables() {
		root := reference.RootName()
		roots[root] = cty.DynamicVal
		if value, repeated := s.repetition[root]; repeated {
			roots[root] = value
		}
		if name, ok := reference[min(1, len(reference)-1)].(hcl.TraverseAttr); ok && members[root] != nil {
			members[root][name.Name] = s.lookUp(root, name.Name)
		}
	}
	for root, values := range members {
		roots[root] = cty.ObjectVal(values)
	}
	// A part that fails, such as a function that is not known here, is unknown in the result.
	value, _ := expression.Value(&hcl.EvalContext{Variables: roots, Functions: functions})
	return value
}

func (s *scope) lookUp(root, name string) cty.Value {
	key := root + "." + name
	if _, seen := s.named[key]; !seen {
		s.named[key] = cty.DynamicVal
		if root == "var" {
			s.named[key] = s.variable(name)
		} else if local := s.folder.locals[name]; local != nil {
			s.named[key] = s.evaluate(local)
		}
	}
	return s.named[key]
}

func (s *scope) variable(name string) cty.Value {
	if s.call == nil {
		return fromJSON(s.variables[name])
	}
	if argument := attribute(s.call.Body, name); argument != nil {
		return s.caller.evaluate(argument.Expr)
	}
	if fallback := s.folder.defaults[name]; fallback != nil {
		return s.evaluate(fallback)
	}
	return cty.DynamicVal
}

// inside gives the scope of one instance of a block. Its key is cty.NilVal if it is not repeated.
func (s *scope) inside(block *hcl.Block, key cty.Value) *scope {
	inner := *s
	inner.repetition = nil
	if key == cty.NilVal {
		return &inner
	}
	value := cty.DynamicVal
	if all := attribute(block.Body, "for_each"); all != nil {
		value, _ = hcl.Index(s.evaluate(all.Expr), key, nil)
	}
	inner.repetition = map[string]cty.Value{
		"count": cty.ObjectVal(map[string]cty.Value{"index": key}),
		"each":  cty.ObjectVal(map[string]cty.Value{"key": key, "value": value}),
	}
	return &inner
}

func fromJSON(value any) cty.Value {
	encoded, err := json.Marshal(value)
	var decoded ctyjson.SimpleJSONValue
	if value == nil || err != nil || decoded.UnmarshalJSON(encoded) != nil {
		return cty.DynamicVal
	}
	return decoded.Value
}
