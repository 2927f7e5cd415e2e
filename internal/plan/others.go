package plan

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
)

// add takes in a change to another provider's resource, without decoding its values.
func (o *Others) add(raw jsontext.Value) error {
	var resource struct {
		Address string              `json:"address"`
		Type    string              `json:"type"`
		Mode    tfjson.ResourceMode `json:"mode"`
		Change  struct {
			Actions tfjson.Actions `json:"actions"`
		} `json:"change"`
	}
	if err := unmarshal(raw, &resource); err != nil {
		return err
	}
	o.count(resource.Address, resource.Type, resource.Mode, resource.Change.Actions)
	return nil
}

func (o *Others) count(address, resourceType string, mode tfjson.ResourceMode, actions tfjson.Actions) {
	action, _ := actionOf(actions)
	if (action == Create || action == Replace) && !slices.Contains(o.created, resourceType) {
		o.created = append(o.created, resourceType)
	}
	switch {
	case !isManaged(mode) || action == NoOp:
	case action.Destroys():
		o.Destroyed = append(o.Destroyed, Other{address, action})
	default:
		o.Changed++
	}
}

func isManaged(mode tfjson.ResourceMode) bool {
	return mode != tfjson.DataResourceMode && mode != "ephemeral"
}
