package trial

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
)

// attribute is one that a configuration can set.
type attribute struct {
	path []string
	// kind is string, number, bool, list or map.
	kind     string
	required bool
}

// attributesOf lists a block's attributes, those of its nested blocks included, in a fixed order.
func attributesOf(block *tfjson.SchemaBlock, prefix ...string) (found []attribute) {
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		if schema := block.Attributes[name]; (schema.Required || schema.Optional) && name != "id" {
			found = append(found, attribute{slices.Concat(prefix, []string{name}), kindOf(schema), schema.Required})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		if name != "timeouts" {
			found = append(found, attributesOf(block.NestedBlocks[name].Block, slices.Concat(prefix, []string{name})...)...)
		}
	}
	return found
}

func kindOf(schema *tfjson.SchemaAttribute) string {
	switch t := schema.AttributeType; {
	case t.IsMapType():
		return "map"
	case t.IsCollectionType():
		return "list"
	default:
		return t.FriendlyName()
	}
}
