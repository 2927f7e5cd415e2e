package plan

import (
	"maps"
	"slices"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// seal fills in Sealed and Marked, if the masks mark anything that is not a digest yet.
func (c *Change) seal(redactor *secret.Redactor, masks ...any) {
	marked := map[string][]string{}
	for _, mask := range masks {
		findClear(c.Before, mask, "", marked)
		findClear(c.After, mask, "", marked)
	}
	// What was read from the source code may hold any variable.
	for _, path := range documentPaths {
		if c.Outlines.After[path] != nil && slices.ContainsFunc(masks, func(mask any) bool { return marksWithin(mask, "", path) }) {
			marked[path] = append(marked[path], Unknown)
		}
	}
	if len(marked) == 0 && !c.hasMarkedCharts() {
		return
	}
	c.Marked = marked
	sealed := *c
	sealed.Unchanged = nil
	sealed.Before, sealed.Outlines.Before = sealSide(redactor, c.Before, nil, marked, masks)
	sealed.After, sealed.Outlines.After = sealSide(redactor, c.After, c.Outlines.After, marked, masks)
	c.sealCharts(redactor, c.Outlines.Before, &sealed.Outlines.Before)
	c.sealCharts(redactor, c.Outlines.After, &sealed.Outlines.After)
	sealed.ID, _ = sealed.Before["id"].(string)
	if marked["cluster_id"] != nil || marked["project_id"] != nil {
		sealed.Cluster, _ = redactor.All(c.Cluster).(string)
	}
	sealed.Compare()
	c.Sealed = &sealed
}

// sealSide hides a marked YAML string whole, and outlines it with a digest for each value.
func sealSide(redactor *secret.Redactor, values map[string]any, known Documents, marked map[string][]string, masks []any) (map[string]any, Documents) {
	if values == nil {
		return nil, nil
	}
	var outlines Documents
	replaceDocuments(values, func(path string, position int, value any) any {
		document, _ := deepCopy(known[path][position]).(map[string]any)
		if document == nil && marked[path] != nil {
			document = parseDocument(value)
		}
		if document != nil && marked[path] != nil {
			redactor.All(document)
		}
		if document != nil {
			outlines.set(path, position, document)
		}
		return value
	})
	sealed := deepCopy(values)
	for _, mask := range masks {
		sealed = redactor.Marked(sealed, mask)
	}
	fields, _ := sealed.(map[string]any)
	return fields, outlines
}

// findClear collects the paths at which mask marks a value that can still be read.
func findClear(value, mask any, path string, found map[string][]string) {
	if mask == nil {
		return
	}
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for name, field := range value {
			findClear(field, maskOfField(mask, name), joinPath(path, name), found)
		}
	case []any:
		for i, item := range value {
			findClear(item, maskOfItem(mask, i), path, found)
		}
	default:
		if mask == true && value != "" && value != Unknown && !isHidden(value) {
			text, _ := value.(string)
			found[path] = append(found[path], text)
		}
	}
}

func maskOfField(mask any, name string) any {
	if fields, ok := mask.(map[string]any); ok {
		return fields[name]
	}
	return wholeMark(mask)
}

func maskOfItem(mask any, index int) any {
	if items, ok := mask.([]any); ok && index < len(items) {
		return items[index]
	}
	return wholeMark(mask)
}

func wholeMark(mask any) any {
	if mask == true {
		return true
	}
	return nil
}

// marksWithin is true if mask, which is at the path at, marks target or a block that holds it.
func marksWithin(mask any, at, target string) bool {
	switch mask := mask.(type) {
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Keys(mask)), func(name string) bool { return marksWithin(mask[name], joinPath(at, name), target) })
	case []any:
		return slices.ContainsFunc(mask, func(item any) bool { return marksWithin(item, at, target) })
	}
	return mask == true && Overlap(at, target)
}

func deepCopy(value any) any {
	switch value := value.(type) {
	case map[string]any:
		copied := maps.Clone(value)
		for name, field := range copied {
			copied[name] = deepCopy(field)
		}
		return copied
	case []any:
		copied := slices.Clone(value)
		for i, item := range copied {
			copied[i] = deepCopy(item)
		}
		return copied
	}
	return value
}
