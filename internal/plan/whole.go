package plan

import (
	"bytes"
	"encoding/json"

	"github.com/cattleguard/cattleguard/internal/secret"
)

type object = map[string]any

// wholeRedactor hides the secrets in every section of a plan, for policies written for conftest.
type wholeRedactor struct {
	*secret.Redactor
	// masks holds each address's masks from every section: older versions leave some out.
	masks map[string][]any
}

// RedactWhole hides the secrets of a plan for a conftest policy. The plan need not be a complete one, since a test may make it up.
func RedactWhole(raw []byte, vault *secret.Vault) (map[string]any, error) {
	if tooDeep(raw) {
		return nil, errTooDeep
	}
	var plan object
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	if decoder.Decode(&plan) != nil {
		return nil, errShape
	}
	w := wholeRedactor{vault.Redactor(), map[string][]any{}}
	for _, resource := range objects(plan["resource_changes"]) {
		w.change(resource)
	}
	for _, resource := range objects(plan["resource_drift"]) {
		w.change(resource)
	}
	for _, deferred := range objects(plan["deferred_changes"]) {
		w.change(child(deferred, "resource_change"))
	}
	w.values(child(plan, "planned_values"))
	w.values(child(plan, "prior_state", "values"))
	for name, output := range child(plan, "output_changes") {
		change, _ := output.(object)
		for _, side := range []string{"before", "after"} {
			update(change, side, func(value any) any {
				return w.Field(name, w.Resource("", value, change["before_sensitive"], change["after_sensitive"]))
			})
		}
	}
	root := child(plan, "configuration", "root_module")
	for name := range child(plan, "variables") {
		w.secretIf(child(root, "variables", name), name, child(plan, "variables", name), "value")
	}
	for _, provider := range objects(child(plan, "configuration", "provider_config")) {
		w.expressions("", "", provider["expressions"])
	}
	w.module(root)
	w.copies(plan)
	return plan, nil
}

func (w wholeRedactor) change(resource object) {
	change := child(resource, "change")
	address, _ := resource["address"].(string)
	resourceType, _ := resource["type"].(string)
	w.masks[address] = append(w.masks[address], change["before_sensitive"], change["after_sensitive"])
	for _, side := range []string{"before", "after"} {
		fileDocuments(w.Redactor, resourceType, child(change, side), w.masks[address]...)
		w.Resource(resourceType, change[side], w.masks[address]...)
	}
	update(change, "generated_config", w.All)
}

func (w wholeRedactor) values(values object) {
	for name := range child(values, "outputs") {
		output := child(values, "outputs", name)
		w.secretIf(output, name, output, "value")
	}
	w.stateModule(child(values, "root_module"))
}

func (w wholeRedactor) stateModule(m object) {
	for _, resource := range objects(m["resources"]) {
		address, _ := resource["address"].(string)
		resourceType, _ := resource["type"].(string)
		w.Resource(resourceType, resource["values"], append([]any{resource["sensitive_values"]}, w.masks[address]...)...)
	}
	for _, inner := range objects(m["child_modules"]) {
		w.stateModule(inner)
	}
}

func (w wholeRedactor) module(m object) {
	for name := range child(m, "variables") {
		variable := child(m, "variables", name)
		w.secretIf(variable, name, variable, "default")
	}
	for name := range child(m, "outputs") {
		w.secretIf(child(m, "outputs", name), name, child(m, "outputs", name, "expression"), "constant_value")
	}
	for _, resource := range objects(m["resources"]) {
		resourceType, _ := resource["type"].(string)
		w.expressions(resourceType, "", resource["expressions"])
		for _, provisioner := range objects(resource["provisioners"]) {
			w.expressions("", "", provisioner["expressions"])
		}
	}
	for _, call := range objects(child(m, "module_calls")) {
		for name := range child(call, "expressions") {
			w.secretIf(child(call, "module", "variables", name), name, child(call, "expressions", name), "constant_value")
		}
		w.module(child(call, "module"))
	}
}

// expressions hides the literals given for secret attributes, and leaves references readable.
func (w wholeRedactor) expressions(resourceType, attribute string, node any) {
	blocks, _ := node.([]any)
	for _, block := range blocks {
		w.expressions(resourceType, attribute, block)
	}
	fields, _ := node.(object)
	for name, value := range fields {
		if name == "constant_value" {
			wrapped := object{attribute: value}
			w.Resource(resourceType, wrapped)
			fields[name] = wrapped[attribute]
		} else if name != "references" {
			w.expressions(resourceType, name, value)
		}
	}
}

// secretIf hides holder[key] if its declaration is sensitive or its name is a credential's.
func (w wholeRedactor) secretIf(declaration object, name string, holder object, key string) {
	update(holder, key, func(value any) any {
		if declaration["sensitive"] == true {
			return w.All(value)
		}
		return w.Field(name, value)
	})
}

// copies hides secrets of any length where a plan repeats values without marking them.
func (w wholeRedactor) copies(plan object) {
	w.Copies(plan["variables"])
	var walk func(node any)
	walk = func(node any) {
		if fields, ok := node.(object); ok {
			update(fields, "constant_value", w.Copies)
			update(fields, "default", w.Copies)
			for _, value := range fields {
				walk(value)
			}
		} else if items, ok := node.([]any); ok {
			for _, item := range items {
				walk(item)
			}
		}
	}
	walk(plan["configuration"])
}

func update(fields object, key string, replace func(any) any) {
	if value, ok := fields[key]; ok {
		fields[key] = replace(value)
	}
}

func child(fields object, path ...string) object {
	for _, key := range path {
		fields, _ = fields[key].(object)
	}
	return fields
}

// objects returns the objects in a list or a map.
func objects(container any) []object {
	var found []object
	add := func(item any) {
		if fields, ok := item.(object); ok {
			found = append(found, fields)
		}
	}
	switch container := container.(type) {
	case []any:
		for _, item := range container {
			add(item)
		}
	case object:
		for _, item := range container {
			add(item)
		}
	}
	return found
}
