package render

import (
	"maps"
	"reflect"
	"slices"
	"strings"
)

// leaf is a value that is no map, with its keys.
type leaf struct {
	path  []string
	value any
}

func (l leaf) key() string {
	return strings.Join(l.path, ".")
}

// leavesOf counts an empty map as a leaf, since a chart lists a free-form key that way.
func leavesOf(values map[string]any, at []string) (leaves []leaf) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		path := append(slices.Clip(at), name)
		if inner, _ := values[name].(map[string]any); len(inner) > 0 {
			leaves = append(leaves, leavesOf(inner, path)...)
		} else {
			leaves = append(leaves, leaf{path, values[name]})
		}
	}
	return leaves
}

func valueAt(values map[string]any, path []string) (value any, found bool) {
	value, found = values[path[0]]
	if len(path) == 1 {
		return value, found
	}
	inner, _ := value.(map[string]any)
	return valueAt(inner, path[1:])
}

// lists is true if a chart's defaults have the key, or leave a map above it empty for any key.
func lists(defaults map[string]any, path []string) bool {
	value, found := defaults[path[0]]
	if !found || len(path) == 1 {
		return found
	}
	inner, isMap := value.(map[string]any)
	return value == nil || isMap && (len(inner) == 0 || lists(inner, path[1:]))
}

// withValue copies the maps on the path. A nil value takes the key out.
func withValue(values map[string]any, path []string, value any) map[string]any {
	copied := maps.Clone(values)
	if inner, _ := values[path[0]].(map[string]any); len(path) > 1 {
		copied[path[0]] = withValue(inner, path[1:], value)
	} else if copied[path[0]] = value; value == nil {
		delete(copied, path[0])
	}
	return copied
}

// differing lists the keys that only one side has, or that have other values.
func differing(before, after map[string]any) map[string]bool {
	keys := map[string]bool{}
	for _, l := range slices.Concat(leavesOf(before, nil), leavesOf(after, nil)) {
		was, _ := valueAt(before, l.path)
		if is, _ := valueAt(after, l.path); !reflect.DeepEqual(was, is) {
			keys[l.key()] = true
		}
	}
	return keys
}

func isEmpty(value any) bool {
	items, isList := value.([]any)
	fields, isMap := value.(map[string]any)
	return value == nil || value == "" || isList && len(items) == 0 || isMap && len(fields) == 0
}

// Texts lists the strings in decoded YAML.
func Texts(value any) []string {
	return Scalars[string](value)
}

// Scalars lists the values of one type in decoded YAML.
func Scalars[T any](value any) (scalars []T) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			scalars = append(scalars, Scalars[T](item)...)
		}
	case map[string]any:
		for _, field := range value {
			scalars = append(scalars, Scalars[T](field)...)
		}
	case T:
		return []T{value}
	}
	return scalars
}
