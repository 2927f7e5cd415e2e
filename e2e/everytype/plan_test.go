package everytype

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/provider"
)

type object = map[string]any

func planOf(t *testing.T, resources []resource) []byte {
	var changes, blocks []object
	for _, r := range resources {
		change, expressions := r.change()
		changes = append(changes, entryOf(r.address(), "change", change))
		if expressions != nil {
			blocks = append(blocks, entryOf(r.address(), "expressions", expressions))
		}
	}
	return encodePlan(t, object{"resource_changes": changes, "configuration": object{"root_module": object{"resources": blocks}}})
}

func entryOf(address, key string, content any) object {
	resourceType, name, _ := strings.Cut(address, ".")
	return object{"address": address, "mode": "managed", "type": resourceType, "name": name, key: content}
}

func encodePlan(t *testing.T, sections object) []byte {
	sections["format_version"], sections["terraform_version"] = "1.2", "1.15.5"
	plan, err := json.Marshal(sections)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// change gives no expressions for a resource that has left the configuration.
func (r resource) change() (change object, expressions any) {
	// The null values are in the state for a revert and a deletion, and in the plan for the other actions.
	nullInState := r.action == "revert" || r.action == "delete"
	before := side{resource: r, age: older, targeted: r.state == sensitive || r.state == null && nullInState}
	after := side{resource: r, age: newer, targeted: r.state != null || !nullInState, planned: true}
	if r.action == "revert" {
		before.age, after.age = newer, older
	}
	change = object{"actions": []string{r.action}}
	switch r.action {
	case "revert":
		change["actions"] = []string{"update"}
	case "replace":
		change["actions"], change["replace_paths"] = []string{"delete", "create"}, [][]string{{"name"}}
	}
	if r.action != "create" {
		v := before.fields(place{})
		change["before"], change["before_sensitive"] = v.known, v.sensitive
	}
	if r.action != "delete" && r.action != "forget" {
		v := after.fields(place{})
		change["after"], change["after_sensitive"], change["after_unknown"] = v.known, v.sensitive, v.unknown
		expressions = v.expression
	}
	return change, expressions
}

// side builds a resource's values before or after the change.
type side struct {
	resource
	age int
	// targeted is true if the resource's target applies to this side.
	targeted bool
	planned  bool
}

// value is a value with its two masks, and what the configuration says for it, as a plan has them.
type value struct{ known, unknown, sensitive, expression any }

// place is where a value is: its path, its position in the nearest list, and whether it is marked sensitive.
type place struct {
	path   string
	member int
	marked bool
}

func (s side) fields(block place) value {
	members := map[string]value{}
	for _, field := range s.shape.fields {
		parent, name := splitPath(field.Path)
		if parent == block.path {
			members[name] = s.field(field, place{field.Path, block.member, block.marked})
		}
	}
	return mapOf(members)
}

func splitPath(path string) (parent, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

func (s side) field(field provider.Field, at place) value {
	isNewObject := s.planned && (s.action == "create" || s.action == "replace")
	if isNewObject && (field.ReadOnly || field.Path == "id") {
		return value{unknown: true}
	}
	state := s.stateAt(at, false)
	if state == null && field.Required && s.planned {
		// Terraform makes no plan then.
		state = plausible
	}
	if state == plausible && field.Sensitive {
		state = sensitive
	}
	built := inState(state, at, func(at place) value { return s.content(field, at) })
	isFromVariable := s.targeted && s.state != null && s.target.paths[at.path] || at.marked
	switch {
	case field.ReadOnly || field.Path == "id" || state == null:
		built.expression = nil
	case field.Kind.HasFields():
	case isFromVariable:
		built.expression = object{"references": []string{"var.input"}}
	default:
		built.expression = object{"constant_value": built.known}
	}
	return built
}

func (s side) stateAt(at place, isMember bool) state {
	if s.targeted && s.target.paths[at.path] && s.target.members == isMember {
		return s.state
	}
	return plausible
}

func inState(state state, at place, build func(place) value) value {
	switch state {
	case null:
		return value{}
	case unknown:
		return value{unknown: true}
	case sensitive:
		at.marked = true
		marked := build(at)
		marked.sensitive = true
		return marked
	}
	return build(at)
}

func (s side) content(field provider.Field, at place) value {
	switch field.Kind {
	case provider.Object:
		return s.fields(at)
	case provider.Block:
		return listOf(s.fields(at))
	case provider.Blocks:
		first, second := s.fields(place{at.path, 0, at.marked}), s.fields(place{at.path, 1, at.marked})
		if s.age == newer {
			return listOf(first)
		}
		return listOf(first, second)
	case provider.List:
		return listOf(s.members(at))
	case provider.Map:
		first, second := s.members(at)
		keys := keysOf(at.path)
		return mapOf(map[string]value{keys[0]: first, keys[1]: second})
	case provider.Bool:
		return value{known: (s.age+at.member)%2 == 0}
	case provider.Number:
		return value{known: s.number(at)}
	}
	return value{known: s.text(at)}
}

// members gives a list's or a map's two. Only the first is ever targeted.
func (s side) members(at place) (first, second value) {
	text := func(at place) value { return value{known: s.text(at)} }
	return inState(s.stateAt(at, true), place{at.path, 0, at.marked}, text), text(place{at.path, 1, at.marked})
}

func listOf(members ...value) value {
	var known, unknowns, sensitives, expressions []any
	for _, member := range members {
		known = append(known, member.known)
		unknowns = append(unknowns, orFalse(member.unknown))
		sensitives = append(sensitives, orFalse(member.sensitive))
		expressions = append(expressions, member.expression)
	}
	return value{known, unknowns, sensitives, expressions}
}

func orFalse(mask any) any {
	if mask == nil {
		return false
	}
	return mask
}

// mapOf leaves an unknown member out, as Terraform does.
func mapOf(members map[string]value) value {
	known, unknowns, sensitives, expressions := object{}, object{}, object{}, object{}
	for name, member := range members {
		if member.unknown != true {
			known[name] = member.known
		}
		if member.unknown != nil {
			unknowns[name] = member.unknown
		}
		if member.sensitive != nil {
			sensitives[name] = member.sensitive
		}
		if member.expression != nil {
			expressions[name] = member.expression
		}
	}
	return value{known, unknowns, sensitives, expressions}
}
