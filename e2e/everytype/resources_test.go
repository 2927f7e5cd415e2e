package everytype

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/provider"
)

// state is what becomes of the values that a resource's target picks.
type state string

const (
	plausible state = "plausible"
	null      state = "null"
	unknown   state = "unknown"
	sensitive state = "sensitive"
)

// An update goes from the older values to the newer ones, and a revert goes back.
var actionsFor = map[state][]string{
	plausible: {"create", "update", "revert", "replace", "delete", "forget"},
	null:      {"update", "create", "revert", "replace", "delete"},
	unknown:   {"update", "create", "replace"},
	sensitive: {"update", "create", "replace", "delete"},
}

// resource is one change in a plan.
type resource struct {
	shape
	action string
	state  state
	target target
	// name is the object's own in Rancher, and no other resource has it.
	name string
}

func (r resource) address() string {
	words := slices.DeleteFunc([]string{r.action, r.variant, r.target.name}, func(word string) bool { return word == "" })
	return r.resourceType + "." + strings.Join(words, "-")
}

func everyResource(state state) (resources []resource) {
	for _, shape := range everyShape() {
		for _, target := range targetsIn(shape, state) {
			for _, action := range target.actionsAmong(actionsFor[state]) {
				resources = append(resources, resource{shape, action, state, target, fmt.Sprintf("n%d", len(resources))})
			}
		}
	}
	return resources
}

// shape is a type, with the fields that one of its objects can have together.
type shape struct {
	resourceType string
	// variant is the block, or the setting, that it has of several that exclude each other.
	variant string
	fields  []provider.Field
}

// olderFields stand in for the schema of a type that was gone by provider 13.
var olderFields = []provider.Field{
	{Path: "id", Kind: provider.String, Computed: true},
	{Path: "name", Kind: provider.String, Required: true},
	{Path: "project_id", Kind: provider.String},
}

func everyShape() (shapes []shape) {
	for _, resourceType := range provider.Types() {
		fields := provider.Fields(resourceType)
		if len(fields) == 0 {
			fields = olderFields
		}
		for i, variant := range variantsOf(resourceType, fields) {
			isLeftOut := func(field provider.Field) bool {
				if driver := driverOf(field); driver != "" {
					return driver != variant
				}
				// The agents' blocks are large, and mean the same with every driver.
				return i > 0 && strings.Contains(field.Path, "agent_deployment_customization")
			}
			shapes = append(shapes, shape{resourceType, variant, slices.DeleteFunc(slices.Clone(fields), isLeftOut)})
		}
	}
	return shapes
}

func variantsOf(resourceType string, fields []provider.Field) (variants []string) {
	if resourceType == "rancher2_setting" {
		return settings
	}
	for _, field := range fields {
		if driverOf(field) == field.Path {
			variants = append(variants, field.Path)
		}
	}
	if len(variants) == 0 {
		return []string{""}
	}
	return variants
}

// driverOf names the block, such as eks_config_v2, that a field is in. An object has only one of those.
func driverOf(field provider.Field) string {
	top, _, _ := strings.Cut(field.Path, ".")
	if strings.HasSuffix(strings.TrimSuffix(top, "_v2"), "_config") && (top != field.Path || field.Kind.HasFields()) {
		return top
	}
	return ""
}

// target picks the values that are null, unknown or sensitive: whole fields, or the first member of each list and map.
type target struct {
	name    string
	paths   map[string]bool
	members bool
}

// A rule that meets a null in every attribute stops at the first. So the attributes are also dealt out
// into shares, and each is tried among neighbours that are as usual.
var sharesFor = map[state]int{null: 3, unknown: 3}

func (t target) isShare() bool {
	return strings.HasPrefix(t.name, "share")
}

// actionsAmong keeps the plans small: a narrow target is tried only in the first two actions.
func (t target) actionsAmong(actions []string) []string {
	if t.name == "" || t.name == "attributes" {
		return actions
	}
	return actions[:2]
}

func targetsIn(s shape, state state) []target {
	if state == plausible {
		return []target{{}}
	}
	if len(provider.Fields(s.resourceType)) == 0 {
		return nil
	}
	var targets []target
	pick := func(name, path string) {
		at := slices.IndexFunc(targets, func(t target) bool { return t.name == name })
		if at < 0 {
			at, targets = len(targets), append(targets, target{name: name, paths: map[string]bool{}, members: name == "members"})
		}
		targets[at].paths[path] = true
	}
	dealt := 0
	for _, field := range s.fields {
		if field.Path == "id" || strings.HasPrefix(field.Path, "timeouts") {
			continue
		}
		if field.Kind.HasFields() {
			pick(fmt.Sprintf("blocks%d", strings.Count(field.Path, ".")+1), field.Path)
		} else {
			pick("attributes", field.Path)
		}
		if shares := sharesFor[state]; shares > 0 && !field.Kind.HasFields() {
			pick(fmt.Sprintf("share%d", dealt%shares), field.Path)
			dealt++
		}
		if field.Kind == provider.List || field.Kind == provider.Map {
			pick("members", field.Path)
		}
	}
	return targets
}
