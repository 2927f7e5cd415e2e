package engine

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/secret"
)

var redactInput = &ast.Builtin{Name: "cattleguard_redact_input", Decl: types.NewFunction(types.Args(types.A), types.A)}

var redactInputBuiltin = &tester.Builtin{
	Decl: redactInput,
	Func: rego.Function1(&rego.Function{Name: redactInput.Name, Decl: redactInput.Decl}, func(_ rego.BuiltinContext, input *ast.Term) (*ast.Term, error) {
		return asInACheck(input)
	}),
}

// redactInputsOf sends each value that a module gives `with input as` through asInACheck.
func redactInputsOf(module *ast.Module) {
	ast.WalkWiths(module, func(with *ast.With) bool {
		if with.Target.Equal(ast.NewTerm(ast.InputRootRef)) {
			with.Value = redactInput.Call(with.Value).SetLocation(with.Value.Location)
		}
		return false
	})
}

// The sections of Terraform's own format that can hold a secret.
var planSections = []string{"resource_changes", "resource_drift", "planned_values", "prior_state", "output_changes", "variables", "configuration"}

// asInACheck hides in a test's input what a check hides from a policy. An input of any other shape stays as it is.
func asInACheck(input *ast.Term) (*ast.Term, error) {
	fields, isObject := jsonOf(input).(object)
	if !isObject {
		return input, nil
	}
	vault := secret.NewVault()
	if !slices.ContainsFunc(planSections, func(section string) bool { return fields[section] != nil }) {
		return redactChanges(fields, vault), nil
	}
	text, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	whole, err := plan.RedactWhole(text, vault)
	return newView(&World{}, vault, false).wholeTerm("", whole), err
}

func jsonOf(term *ast.Term) any {
	value, _ := ast.JSON(term.Value)
	return value
}

// madeUpChange is a change in a test's input, and what it is once redacted.
type madeUpChange struct {
	fields   object
	redacted *plan.Change
}

// redactChanges reads all changes before it shows any, since one may hold a copy of another's secret.
func redactChanges(input object, vault *secret.Vault) *ast.Term {
	changes := madeUpChanges("", input["selected"], vault)
	byType, _ := input["changes"].(object)
	for resourceType, list := range byType {
		changes = append(changes, madeUpChanges(resourceType, list, vault)...)
	}
	team := newView(&World{Stacks: []string{""}}, vault, false)
	for _, change := range changes {
		shown, _ := jsonOf(team.change(0, change.redacted)).(object)
		for _, name := range []string{"before", "after", "config"} {
			if change.fields[name] != nil {
				change.fields[name] = shown[name]
			}
		}
		// A test may say for itself that a path has changed, or cannot be read.
		for _, name := range []string{"changed", "opaque"} {
			paths, _ := shown[name].(object)
			given, _ := change.fields[name].(object)
			maps.Copy(paths, given)
			change.fields[name] = paths
		}
	}
	return team.structure.term(input)
}

// madeUpChanges passes over an item that is no change. A change that names its own type goes by that.
func madeUpChanges(resourceType string, list any, vault *secret.Vault) (changes []madeUpChange) {
	items, _ := list.([]any)
	for _, item := range items {
		fields, isObject := item.(object)
		given := struct {
			Type                  string
			Action                plan.Action
			Before, After, Config object
		}{Type: resourceType}
		if text, err := json.Marshal(fields); !isObject || err != nil || json.Unmarshal(text, &given) != nil {
			continue
		}
		change := &plan.Change{
			Type: given.Type, Action: given.Action, Before: unlessEmpty(given.Before), After: unlessEmpty(given.After), Config: unlessEmpty(given.Config),
		}
		change.Redact(vault)
		changes = append(changes, madeUpChange{fields, change})
	}
	return changes
}
