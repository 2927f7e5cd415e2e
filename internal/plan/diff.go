package plan

import (
	"reflect"
	"strings"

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
	path    []string
	// skipped are the top-level attributes that are known to be the same.
	skipped map[string]bool
}

// Compare fills in Changed and Opaque from Before and After.
func (c *Change) Compare() {
	d := differ(c.Before, c.After, c.Unchanged)
	c.Changed, c.Opaque = d.changed, d.opaque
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
		// The provider plans an unset computed map as unknown on every update.
		if fields, isMap := before.(map[string]any); before == nil || isMap && len(fields) == 0 {
			return true
		}
		d.opaque[strings.Join(d.path, ".")] = "unknown"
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
		d.opaque[strings.Join(d.path, ".")] = "sensitive"
	}
	return true
}

func (d *difference) fields(before, after map[string]any) (changed bool) {
	field := func(name string) {
		if len(d.path) == 0 && d.skipped[name] {
			return
		}
		d.path = append(d.path, name)
		if d.compare(before[name], after[name]) {
			d.changed[strings.Join(d.path, ".")], changed = true, true
		}
		d.path = d.path[:len(d.path)-1]
	}
	for name := range before {
		field(name)
	}
	for name := range after {
		if _, seen := before[name]; !seen {
			field(name)
		}
	}
	return changed
}

func (d *difference) items(before, after []any) bool {
	changed := len(before) != len(after)
	for i := range max(len(before), len(after)) {
		var oldItem, newItem any
		if i < len(before) {
			oldItem = before[i]
		}
		if i < len(after) {
			newItem = after[i]
		}
		changed = d.compare(oldItem, newItem) || changed
	}
	return changed
}

// isZero is true for the values that the provider writes interchangeably with null.
func isZero(value any) bool {
	return value == nil || value == "" || value == false || value == 0.0
}

func isHidden(value any) bool {
	text, ok := value.(string)
	return ok && secret.IsDigest(text)
}
