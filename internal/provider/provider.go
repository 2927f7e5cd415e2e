// Package provider knows the rancher2 provider's schema, as the union of versions 13 to 15.
package provider

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed types.txt
	typeList string
	//go:embed attributes.txt
	attributeList string
)

// Kind is the shape that a field's value has in a plan.
type Kind string

// The members of a List or a Map are strings. A Block is a list of one object at most, and Blocks a list of any number.
const (
	String Kind = "string"
	Number Kind = "number"
	Bool   Kind = "bool"
	List   Kind = "list"
	Map    Kind = "map"
	Block  Kind = "block"
	Blocks Kind = "blocks"
	Object Kind = "object"
)

// HasFields reports whether a value of this kind holds further fields.
func (k Kind) HasFields() bool {
	return k == Block || k == Blocks || k == Object
}

// Field is an attribute or a block.
type Field struct {
	// Path is dotted, and has no list indexes.
	Path     string
	Kind     Kind
	Required bool
	// Computed says that the provider sets it if the configuration does not.
	Computed bool
	// ReadOnly says that the configuration cannot set it.
	ReadOnly  bool
	Sensitive bool
}

func entries(list string) (lines []string) {
	for line := range strings.Lines(list) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// Types lists the resource types of every version, also those before 13.
var Types = sync.OnceValue(func() []string { return entries(typeList) })

var fieldsByType = sync.OnceValue(func() map[string][]Field {
	byType := map[string][]Field{}
	for _, line := range entries(attributeList) {
		words := strings.Fields(line)
		resourceType, flags := words[0], words[3:]
		readOnly := slices.Contains(flags, "readonly")
		byType[resourceType] = append(byType[resourceType], Field{
			Path:      words[1],
			Kind:      Kind(words[2]),
			Required:  slices.Contains(flags, "required"),
			Computed:  readOnly || slices.Contains(flags, "computed"),
			ReadOnly:  readOnly,
			Sensitive: slices.Contains(flags, "sensitive"),
		})
	}
	return byType
})

// CurrentTypes lists the types that version 13 or a later one has. Only their fields are known.
func CurrentTypes() []string {
	return slices.Sorted(maps.Keys(fieldsByType()))
}

// Fields lists a type's attributes and blocks, each block before what it holds.
func Fields(resourceType string) []Field {
	return fieldsByType()[resourceType]
}

// Attributes lists the paths of a type's attributes; a map's ends in ".*". Objects that only the
// provider sets are one attribute.
func Attributes(resourceType string) (paths []string) {
	readOnlyObjects := ""
	for _, field := range Fields(resourceType) {
		switch {
		case strings.HasPrefix(field.Path, readOnlyObjects+"."):
		case field.Kind == Map:
			paths = append(paths, field.Path+".*")
		case !field.Kind.HasFields():
			paths = append(paths, field.Path)
		case field.ReadOnly:
			paths, readOnlyObjects = append(paths, field.Path), field.Path
		}
	}
	return paths
}

// MayHave is false only where the schema shows that path is no attribute, block or key of the type.
func MayHave(resourceType, path string) bool {
	known := Attributes(resourceType)
	return len(known) == 0 || slices.ContainsFunc(known, func(attribute string) bool {
		attribute = strings.TrimSuffix(attribute, ".*")
		return strings.HasPrefix(attribute+".", path+".") || strings.HasPrefix(path, attribute+".")
	})
}
