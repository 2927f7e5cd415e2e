package outcome

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Fields is a value as a tree: a leaf has Value, and anything else Children. What is null, false or empty is left out.
type Fields struct {
	Value    string
	Children map[string]Fields
}

// FieldsOf reads what people set in a Kubernetes object, and leaves out what controllers keep there.
func FieldsOf(object []byte) (Fields, error) {
	var decoded any
	if err := json.Unmarshal(object, &decoded); err != nil {
		return Fields{}, err
	}
	fields := treeOf(decoded)
	delete(fields.Children, "status")
	metadata := fields.Children["metadata"].Children
	maps.DeleteFunc(metadata, func(key string, _ Fields) bool { return key != "labels" && key != "annotations" })
	for _, entries := range metadata {
		maps.DeleteFunc(entries.Children, func(key string, _ Fields) bool { return isBookkeeping(key) })
	}
	if fields.Children["kind"].Value == "Secret" {
		data := fields.Children["data"].Children
		for key, secret := range data {
			data[key] = Fields{Value: fmt.Sprintf("CANARY-%.4x", sha256.Sum256([]byte(secret.Value)))}
		}
	}
	return fields, nil
}

// isBookkeeping is true for the labels and annotations that Rancher and kubectl write for their own use.
func isBookkeeping(key string) bool {
	setByPeople := strings.HasPrefix(key, "field.cattle.io/") && key != "field.cattle.io/creatorId"
	return strings.Contains(key, "cattle.io/") && !setByPeople || strings.HasPrefix(key, "kubectl.kubernetes.io/")
}

func treeOf(value any) Fields {
	tree := Fields{Children: map[string]Fields{}}
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			tree.add(key, treeOf(child))
		}
	case []any:
		for index, item := range value {
			child := treeOf(item)
			tree.add(child.keyInList(index), child)
		}
	case bool:
		if value {
			return Fields{Value: "true"}
		}
	case string, float64:
		return Fields{Value: fmt.Sprint(value)}
	}
	return tree
}

func (f Fields) add(key string, child Fields) {
	if child.Value != "" || len(child.Children) > 0 {
		f.Children[key] = child
	}
}

// keyInList prefers a value or a name to the index, so that reordering a list changes nothing.
func (f Fields) keyInList(index int) string {
	switch {
	case f.Value != "":
		return f.Value
	case f.Children["name"].Value != "":
		return f.Children["name"].Value
	}
	return strconv.Itoa(index)
}

// missingFrom lists the outermost fields that other lacks, as dotted paths.
func (f Fields) missingFrom(other Fields) (paths []string) {
	for key, child := range f.Children {
		counterpart, kept := other.Children[key]
		if !kept {
			paths = append(paths, key)
			continue
		}
		for _, path := range child.missingFrom(counterpart) {
			paths = append(paths, key+"."+path)
		}
	}
	slices.Sort(paths)
	return paths
}

// newSince gives the leaves that differ from those of earlier, by dotted path.
func (f Fields) newSince(earlier Fields) map[string]string {
	values := map[string]string{}
	for key, child := range f.Children {
		if child.Value != "" && child.Value != earlier.Children[key].Value {
			values[key] = child.Value
		}
		for path, value := range child.newSince(earlier.Children[key]) {
			values[key+"."+path] = value
		}
	}
	return values
}
