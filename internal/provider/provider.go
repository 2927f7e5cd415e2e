// Package provider knows the names in the rancher2 provider's schema.
package provider

import (
	_ "embed"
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

func entries(list string) (lines []string) {
	for line := range strings.Lines(list) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// Types lists the resource types of every known version.
var Types = sync.OnceValue(func() []string { return entries(typeList) })

var attributesByType = sync.OnceValue(func() map[string][]string {
	byType := map[string][]string{}
	for _, line := range entries(attributeList) {
		resourceType, path, _ := strings.Cut(line, " ")
		byType[resourceType] = append(byType[resourceType], path)
	}
	return byType
})

// Attributes lists a type's dotted paths; a map's ends in ".*". It is empty for a type that the
// recorded version no longer has.
func Attributes(resourceType string) []string {
	return attributesByType()[resourceType]
}

// MayHave is false only where the schema shows that path is no attribute, block or key of the type.
func MayHave(resourceType, path string) bool {
	known := Attributes(resourceType)
	return len(known) == 0 || slices.ContainsFunc(known, func(attribute string) bool {
		attribute = strings.TrimSuffix(attribute, ".*")
		return strings.HasPrefix(attribute+".", path+".") || strings.HasPrefix(path, attribute+".")
	})
}
