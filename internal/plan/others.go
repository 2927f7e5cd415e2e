package plan

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
)

// addOther takes in a change to another provider's resource, without decoding its values.
func (d *document) addOther(raw jsontext.Value, isKept bool) error {
	if isKept && startsAsRancher(raw) {
		return nil
	}
	var resource struct {
		Address string              `json:"address"`
		Deposed string              `json:"deposed"`
		Type    string              `json:"type"`
		Mode    tfjson.ResourceMode `json:"mode"`
		Change  struct {
			Actions tfjson.Actions `json:"actions"`
		} `json:"change"`
	}
	if err := unmarshal(raw, &resource); err != nil {
		return err
	}
	// One that is kept is counted when it is decoded.
	if !isKept {
		d.others.count(resource.Address, resource.Deposed, resource.Type, resource.Mode, resource.Change.Actions)
	}
	d.infrastructure.take(raw, resource.Type, resource.Mode, resource.Change.Actions)
	return nil
}

// startsAsRancher spares most rancher2 resources a second reading. Terraform writes the type before any value.
func startsAsRancher(raw []byte) bool {
	_, rest, _ := bytes.Cut(raw, []byte(`"type":`))
	return bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte(`"`+providerPrefix))
}

func (o *Others) count(address, deposed, resourceType string, mode tfjson.ResourceMode, actions tfjson.Actions) {
	action, _ := actionOf(actions)
	if (action == Create || action == Replace) && !slices.Contains(o.created, resourceType) {
		o.created = append(o.created, resourceType)
	}
	switch {
	case !isManaged(mode) || action == NoOp:
	case action.Destroys():
		o.Destroyed = append(o.Destroyed, Other{address, deposed, action})
	default:
		o.Changed++
	}
}

func isManaged(mode tfjson.ResourceMode) bool {
	return mode != tfjson.DataResourceMode && mode != "ephemeral"
}
