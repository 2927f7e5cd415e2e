// Package objects says how two sets of Kubernetes objects differ. What it gives out holds no Secret's
// data, no environment and no arguments.
package objects

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/cattleguard/cattleguard/internal/textio"
)

type fields = map[string]any

// Key names an object. One that is in no namespace has none.
type Key struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// Compare orders keys as a reader would look them up.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Kind, other.Kind), cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Name, other.Name), cmp.Compare(k.Group, other.Group))
}

// Object is one object of a manifest. Only its name is known if it has no content.
type Object struct {
	Key
	APIVersion string `json:"api_version"`
	// File is the template that made it.
	File string `json:"-"`

	content fields
}

// Set holds objects by their keys.
type Set map[Key]*Object

// Content is a copy of the object as it was written.
func (o *Object) Content() map[string]any {
	return (&unstructured.Unstructured{Object: o.content}).DeepCopy().Object
}

// Annotation is empty if the object lacks it.
func (o *Object) Annotation(name string) string {
	return textAt(o.content, "metadata", "annotations", name)
}

// ErrNoKind is for a document that is YAML, and no Kubernetes object.
var ErrNoKind = errors.New("a document has no apiVersion or no kind")

// Parse reads a stream of YAML documents. An object that names no namespace goes into the one given.
func Parse(text, namespace string, apis APIs) (parsed []*Object, err error) {
	documents, err := textio.YAMLStream(text)
	if err != nil {
		return nil, fmt.Errorf("it is not valid YAML: %w", err)
	}
	for _, document := range documents {
		for _, content := range flatten(document) {
			object := apis.Place(textAt(content, "apiVersion"), textAt(content, "kind"),
				cmp.Or(textAt(content, "metadata", "namespace"), namespace), textAt(content, "metadata", "name"))
			if object.content = content; object.APIVersion == "" || object.Kind == "" {
				return nil, ErrNoKind
			}
			parsed = append(parsed, object)
		}
	}
	return parsed, nil
}

// flatten gives the items of a list, as Helm and kubectl do.
func flatten(document fields) (contents []fields) {
	if len(document) == 0 {
		return nil
	}
	if _, hasItems := document["items"]; !hasItems || !strings.HasSuffix(textAt(document, "kind"), "List") {
		return []fields{document}
	}
	for _, item := range listAt(document, "items") {
		contents = append(contents, flatten(item)...)
	}
	return contents
}

// SetOf keeps the last of objects that have one key.
func SetOf(objects []*Object) Set {
	set := make(Set, len(objects))
	for _, object := range objects {
		set[object.Key] = object
	}
	return set
}

// Sorted lists the objects by their keys.
func (s Set) Sorted() []*Object {
	sorted := make([]*Object, 0, len(s))
	for _, object := range s {
		sorted = append(sorted, object)
	}
	slices.SortFunc(sorted, func(a, b *Object) int { return a.Compare(b.Key) })
	return sorted
}

func valueAt(from fields, path ...string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(from, path...)
	return value
}

func textAt(from fields, path ...string) string {
	text, _ := valueAt(from, path...).(string)
	return text
}

// listAt gives the members of a list that are objects.
func listAt(from fields, path ...string) (members []fields) {
	items, _ := valueAt(from, path...).([]any)
	for _, item := range items {
		if member, isObject := item.(fields); isObject {
			members = append(members, member)
		}
	}
	return members
}
