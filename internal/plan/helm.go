package plan

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// helmDocuments has the attributes that hold Helm values or manifests, by type, each with its parser.
// Rules get such a string as one digest. A report lists the keys that differ.
var helmDocuments = map[string]map[string]func(any) map[string]any{
	"rancher2_app_v2":     {"values": parseDocument},
	"rancher2_cluster_v2": {"rke_config.chart_values": parseDocument, "rke_config.additional_manifest": parseManifest},
}

// parseManifest keys each object of a YAML stream by its kind and name. It is nil for anything else.
func parseManifest(value any) map[string]any {
	text, _ := value.(string)
	objects, decoder := map[string]any{}, yamlnode.NewDecoder(strings.NewReader(text))
	for len(text) <= maxDocumentBytes {
		var node yamlnode.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return objects
		} else if err != nil {
			return nil
		}
		single, err := yamlnode.Marshal(&node)
		object := parseDocument(string(single))
		if err != nil || object == nil {
			return nil
		}
		if len(object) > 0 {
			objects[objectName(object)] = object
		}
	}
	return nil
}

func objectName(object map[string]any) string {
	metadata, _ := object["metadata"].(map[string]any)
	var parts []string
	for _, part := range []any{object["kind"], metadata["namespace"], metadata["name"]} {
		if text, _ := part.(string); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "/")
}

// helmEdits lists, for each such attribute, the keys that differ. It must run before the strings become digests.
func (c *Change) helmEdits(redactor *secret.Redactor, masks ...any) map[string][]Edit {
	if c.After == nil || c.Action == NoOp {
		return nil
	}
	var byPath map[string][]Edit
	for path, parse := range helmDocuments[c.Type] {
		was, is := stringAt(c.Before, path), stringAt(c.After, path)
		if c.Action != Update {
			was = ""
		}
		if was == is {
			continue
		}
		before, after := parse(was), parse(is)
		if before == nil || after == nil {
			continue
		}
		isMarked := slices.ContainsFunc(masks, func(mask any) bool { return marksWithin(mask, "", path) })
		if byPath == nil {
			byPath = map[string][]Edit{}
		}
		byPath[path] = keyEdits(path, redactor.Helm(before, isMarked), redactor.Helm(after, isMarked))
	}
	return byPath
}

// stringAt follows a dotted path through single blocks.
func stringAt(values map[string]any, path string) string {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		text, _ := values[name].(string)
		return text
	}
	blocks, _ := values[name].([]any)
	block, _ := itemAt(blocks, 0).(map[string]any)
	return stringAt(block, rest)
}

// keyEdits differs from a resource's edits in that false, 0 and "" are values: they override a chart's default.
func keyEdits(path string, before, after any) (edits []Edit) {
	oldFields, wasMap := before.(map[string]any)
	newFields, isMap := after.(map[string]any)
	switch {
	case reflect.DeepEqual(before, after):
		return nil
	case len(oldFields)+len(newFields) == 0 || !wasMap && before != nil || !isMap && after != nil:
		return []Edit{{Path: path, Before: before, After: after}}
	}
	for _, name := range slices.Sorted(slices.Values(namesOf(oldFields, newFields))) {
		edits = append(edits, keyEdits(joinPath(path, name), oldFields[name], newFields[name])...)
	}
	return edits
}
