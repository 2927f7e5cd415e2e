package plan

import (
	"reflect"
	"sync"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// markUnknown writes Unknown wherever the mask says so. Terraform leaves such keys out of "after",
// where they would look removed.
func markUnknown(value, mask any) any {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return Unknown
		}
	case map[string]any:
		fields, _ := value.(map[string]any)
		for name, inner := range mask {
			if marked := markUnknown(fields[name], inner); marked != nil {
				if fields == nil {
					fields = map[string]any{}
					value = fields
				}
				fields[name] = marked
			}
		}
	case []any:
		items, _ := value.([]any)
		for i := range min(len(items), len(mask)) {
			items[i] = markUnknown(items[i], mask[i])
		}
	}
	return value
}

// difference collects the paths at which two values differ.
type difference struct {
	changed map[string]bool
	opaque  map[string]string
	path    string
	// skipped are the top-level attributes that are known to be the same.
	skipped map[string]bool
}

// Compare fills in Changed, Opaque and Edits from the change's values.
func (c *Change) Compare() {
	d := differ(c.Before, c.After, c.Unchanged)
	c.Changed, c.Opaque = d.changed, d.opaque
	for name := range c.Opaque {
		if c.leftToProvider(name) {
			delete(c.Opaque, name)
		}
	}
	before, after := c.withDocuments()
	c.compareDocuments(before, after)
	c.Edits = c.editsBetween(before, after)
	c.compareHelm()
	// Many triggers ask for these, for each cluster of a fleet.
	if c.HasPools() {
		c.pools, c.settings = sync.OnceValue(c.findPools), sync.OnceValues(c.findSettings)
	}
}

// leftToProvider is true for an attribute that has no value and that the configuration does not
// set. The provider plans such a one as unknown on every update.
func (c *Change) leftToProvider(name string) bool {
	_, configured := c.Config[name]
	fields, isMap := c.Before[name].(map[string]any)
	return c.After[name] == Unknown && c.Config != nil && !configured && (c.Before[name] == nil || isMap && len(fields) == 0)
}

func differ(before, after map[string]any, skipped map[string]bool) *difference {
	d := &difference{skipped: skipped, changed: map[string]bool{}, opaque: map[string]string{}}
	if before != nil && after != nil {
		d.fields(before, after)
	}
	return d
}

func (d *difference) compare(before, after any) bool {
	if after == Unknown {
		d.opaque[d.path] = "unknown"
		d.compare(before, nil)
		return true
	}
	oldFields, wasMap := before.(map[string]any)
	newFields, isMap := after.(map[string]any)
	if wasMap || isMap {
		return d.fields(oldFields, newFields)
	}
	oldItems, wasList := before.([]any)
	newItems, isList := after.([]any)
	if wasList || isList {
		return d.items(oldItems, newItems)
	}
	if isZero(before) && isZero(after) || reflect.DeepEqual(before, after) {
		return false
	}
	if isHidden(before) || isHidden(after) {
		d.opaque[d.path] = "sensitive"
	}
	return true
}

func (d *difference) fields(before, after map[string]any) (changed bool) {
	for _, name := range namesOf(before, after) {
		if d.path == "" && d.skipped[name] {
			continue
		}
		outer := d.path
		d.path = joinPath(outer, name)
		if d.compare(before[name], after[name]) {
			d.changed[d.path], changed = true, true
		}
		d.path = outer
	}
	return changed
}

func (d *difference) items(before, after []any) bool {
	changed := len(before) != len(after)
	for i := range max(len(before), len(after)) {
		changed = d.compare(itemAt(before, i), itemAt(after, i)) || changed
	}
	return changed
}

// No schema has a path this long. Stopping there keeps the paths' memory in step with the input's size.
const maxPathBytes = 400

func joinPath(outer, name string) string {
	switch {
	case outer == "":
		return name
	case len(outer)+len(name) > maxPathBytes:
		return outer
	}
	return outer + "." + name
}

// isZero is true for the values that the provider writes interchangeably with null.
func isZero(value any) bool {
	return value == nil || value == "" || value == false || value == 0.0
}

func isHidden(value any) bool {
	text, ok := value.(string)
	return ok && secret.IsDigest(text)
}
