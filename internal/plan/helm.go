package plan

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// helmDocuments has the attributes that hold Helm values or manifests, by type, each with its parser.
// A change holds such a string as one digest, and its keys count as attributes.
var helmDocuments = map[string]map[string]func(any) map[string]any{
	"rancher2_app_v2":     {"values": parseDocument},
	"rancher2_cluster_v2": {ChartValuesPath: parseDocument, ManifestPath: parseManifest},
}

// parseManifest keys each object of a YAML stream by its kind and name. It is nil for anything else.
func parseManifest(value any) map[string]any {
	text, _ := value.(string)
	objects, parsed := textio.YAMLObjects(text)
	if !parsed {
		return nil
	}
	byName := map[string]any{}
	for _, object := range objects {
		byName[objectName(object)] = object
	}
	return byName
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

// fileDocuments lets policies read an object's Helm values and manifests. It must run before the strings become digests.
func fileDocuments(redactor *secret.Redactor, resourceType string, values map[string]any, masks ...any) {
	for path := range helmDocuments[resourceType] {
		redactor.Document(StringAt(values, path), slices.ContainsFunc(masks, func(mask any) bool { return marksWithin(mask, "", path) }))
	}
}

// readHelm keeps what rules and reports may know of the change's documents. It must run before the strings become digests.
func (c *Change) readHelm(redactor *secret.Redactor, raw *decodedChange) {
	if helmDocuments[c.Type] == nil {
		return
	}
	fileDocuments(redactor, c.Type, c.Before, raw.BeforeSensitive.marks, raw.AfterSensitive.marks)
	fileDocuments(redactor, c.Type, c.After, raw.BeforeSensitive.marks, raw.AfterSensitive.marks)
	c.HelmTexts, c.HelmEdits = c.helmTexts(raw), map[string][]Edit{}
	for path, parse := range helmDocuments[c.Type] {
		text := c.HelmTexts[path]
		if c.Action != Update {
			text.Before = ""
		}
		if text.Before == text.After || path == ChartValuesPath {
			continue
		}
		if before, after := parse(text.Before), parse(text.After); before != nil && after != nil {
			c.HelmEdits[path] = keyEdits(path, redactor.Helm(before, text.IsMarked), redactor.Helm(after, text.IsMarked))
		}
	}
	if !slices.Contains(raw.unchanged, "rke_config") {
		c.outlineCharts(redactor)
	}
}

// compareHelm puts the keys that differ in Changed. Of a document that is not marked, only the hidden strings stay opaque.
func (c *Change) compareHelm() {
	if helmDocuments[c.Type] == nil {
		return
	}
	// A change that a test made up has its documents as they were written.
	if c.HelmEdits == nil {
		c.readHelm(secret.NewVault().Redactor(), &decodedChange{})
	}
	byPath := maps.Clone(c.HelmEdits)
	if keys, readable := c.splitChartValuesEdit(); readable {
		byPath[ChartValuesPath] = keys
	}
	for path, keys := range byPath {
		if !c.Changed[path] || c.Opaque[path] == "unknown" {
			continue
		}
		if !c.HelmTexts[path].IsMarked {
			delete(c.Opaque, path)
		}
		for _, key := range keys {
			(&difference{changed: c.Changed, opaque: c.Opaque, path: key.Path}).compare(key.Before, key.After)
			for at := key.Path; len(at) > len(path); at = at[:strings.LastIndexByte(at, '.')] {
				c.Changed[at] = true
			}
		}
	}
}

// StringAt follows a dotted path through single blocks.
func StringAt(values map[string]any, path string) string {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		text, _ := values[name].(string)
		return text
	}
	blocks, _ := values[name].([]any)
	block, _ := itemAt(blocks, 0).(map[string]any)
	return StringAt(block, rest)
}

// keyEdits differs from a resource's edits in that false, 0, "" and null are values: they override a chart's default.
func keyEdits(path string, before, after any) (edits []Edit) {
	if reflect.DeepEqual(before, after) {
		return nil
	}
	oldFields, wasMap := before.(map[string]any)
	newFields, isMap := after.(map[string]any)
	if len(oldFields)+len(newFields) == 0 {
		return []Edit{{Path: path, Before: before, After: after}}
	}
	if !wasMap && before != nil {
		edits = []Edit{{Path: path, Before: before}}
	} else if !isMap && after != nil {
		edits = []Edit{{Path: path, After: after}}
	}
	for _, name := range slices.Sorted(slices.Values(namesOf(oldFields, newFields))) {
		edits = append(edits, keyEdits(joinPath(path, name), valueOfKey(oldFields, name), valueOfKey(newFields, name))...)
	}
	return edits
}

// valueOfKey spells out a null, since nil stands for a key that is not there.
func valueOfKey(fields map[string]any, name string) any {
	if value, found := fields[name]; !found || value != nil {
		return value
	}
	return "null"
}
