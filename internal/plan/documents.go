package plan

import (
	"maps"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// The paths of a rancher2_cluster_v2's YAML strings. Their keys count as attributes.
const (
	globalSettings   = "rke_config.machine_global_config"
	selectors        = "rke_config.machine_selector_config"
	selectorSettings = selectors + ".config"
)

var documentPaths = []string{globalSettings, selectorSettings}

// Outlines has, for each side, the keys of the YAML strings that cannot be read as they stand.
type Outlines struct {
	Before Documents `json:"before"`
	After  Documents `json:"after"`
}

// Documents holds parsed YAML strings by path, and then by the position of the block that has the string.
type Documents map[string]map[int]map[string]any

func (d *Documents) set(path string, position int, document map[string]any) {
	if *d == nil {
		*d = Documents{}
	}
	if (*d)[path] == nil {
		(*d)[path] = map[int]map[string]any{}
	}
	(*d)[path][position] = document
}

// Unresolved is a string that is not known until apply.
type Unresolved struct {
	Address string
	// Path leads to the attribute, and Position picks among the blocks that hold it.
	Path     []string
	Position int
	// Variables are the root module's.
	Variables map[string]any
}

// replaceAt returns a copy of values in which replace has been applied at path. It shares all the rest.
func replaceAt(values map[string]any, path []string, position int, replace func(position int, value any) any) map[string]any {
	value, found := values[path[0]]
	blocks, isList := value.([]any)
	if !found || len(path) > 1 && !isList {
		return values
	}
	values = maps.Clone(values)
	if len(path) == 1 {
		values[path[0]] = replace(position, value)
		return values
	}
	blocks = slices.Clone(blocks)
	for i, block := range blocks {
		if fields, ok := block.(map[string]any); ok {
			blocks[i] = replaceAt(fields, path[1:], i, replace)
		}
	}
	values[path[0]] = blocks
	return values
}

func replaceDocuments(values map[string]any, replace func(path string, position int, value any) any) map[string]any {
	for _, path := range documentPaths {
		values = replaceAt(values, strings.Split(path, "."), 0, func(position int, value any) any { return replace(path, position, value) })
	}
	return values
}

// parseDocument is nil for anything but a YAML mapping. An empty string is an empty one.
func parseDocument(value any) map[string]any {
	text, isText := value.(string)
	var document map[string]any
	if !isText || len(text) > textio.MaxYAMLBytes || yaml.Unmarshal([]byte(text), &document) != nil {
		return nil
	}
	if document == nil {
		return map[string]any{}
	}
	return document
}

// withDocuments gives both sides with their YAML strings parsed, where that can show a difference.
func (c *Change) withDocuments() (before, after map[string]any) {
	if c.After == nil || c.Before != nil && !c.Changed[globalSettings] && !c.Changed[selectorSettings] {
		return c.Before, c.After
	}
	parsed := func(values map[string]any, outlines Documents) map[string]any {
		return replaceDocuments(values, func(path string, position int, value any) any {
			if outline := outlines[path][position]; outline != nil {
				return outline
			}
			if document := parseDocument(value); document != nil {
				return document
			}
			return value
		})
	}
	return parsed(c.Before, c.Outlines.Before), parsed(c.After, c.Outlines.After)
}

// compareDocuments adds the keys that differ. Of an outlined string, only some keys are unknown.
func (c *Change) compareDocuments(before, after map[string]any) {
	if !c.Changed[globalSettings] && !c.Changed[selectorSettings] {
		return
	}
	keyed := differ(before, after, c.Unchanged)
	maps.Copy(c.Changed, keyed.changed)
	for _, path := range documentPaths {
		if c.Opaque[path] == "unknown" {
			delete(c.Opaque, path)
		}
		for key, why := range keyed.opaque {
			if why == "unknown" && strings.HasPrefix(key+".", path+".") {
				c.Opaque[key] = why
			}
		}
	}
}

// drift gives the paths that changed outside Terraform, keys of YAML strings included.
func drift(lastApplied, refreshed map[string]any) map[string]bool {
	outside := Change{Before: lastApplied, After: refreshed, Changed: differ(lastApplied, refreshed, nil).changed, Opaque: map[string]string{}}
	if lastApplied != nil {
		outside.compareDocuments(outside.withDocuments())
	}
	return outside.Changed
}

// outlineHelmValues keeps the keys of an updated app's values, before those become a digest.
func (c *Change) outlineHelmValues(unchanged []string) {
	if c.Type != "rancher2_app_v2" || c.Action != Update {
		return
	}
	after := c.After
	if slices.Contains(unchanged, "values") {
		after = c.Before
	}
	for _, name := range []string{"values", "deployment_values"} {
		if document := parseDocument(c.Before[name]); document != nil {
			c.Outlines.Before.set(name, 0, keysOnly(document))
		}
	}
	if document := parseDocument(after["values"]); document != nil {
		c.Outlines.After.set("values", 0, keysOnly(document))
	}
}

func keysOnly(document map[string]any) map[string]any {
	for name, value := range document {
		if inner, nested := value.(map[string]any); nested {
			keysOnly(inner)
		} else {
			document[name] = true
		}
	}
	return document
}

func (b *builder) outlineUnknown(c *Change) {
	if b.options.Outline == nil {
		return
	}
	replaceDocuments(c.After, func(path string, position int, value any) any {
		if value != Unknown {
			return value
		}
		variables := make(map[string]any, len(b.variables))
		for name, variable := range b.variables {
			variables[name] = variable.Value
		}
		if outline := b.options.Outline(Unresolved{c.Address, strings.Split(path, "."), position, variables}); outline != nil {
			c.Outlines.After.set(path, position, b.redactor.Settings(outline))
		}
		return value
	})
}
