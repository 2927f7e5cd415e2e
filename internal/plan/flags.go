package plan

import (
	"regexp"
	"slices"
	"strings"
)

var flagPattern = regexp.MustCompile(`(?s)^-{0,2}([a-z][a-z0-9-]{0,63}\+?)(=.*)?$`)

// isFlagList is true for a machine setting such as kubelet-arg, whose flags count as attributes.
func isFlagList(path string) bool {
	return strings.HasSuffix(path, "-arg") && slices.ContainsFunc(documentPaths, func(document string) bool { return Overlap(document, path) })
}

// PublicPath is path, less the name of a flag that is a part of a marked value.
func (c *Change) PublicPath(path string) string {
	if end := strings.LastIndexByte(path, '.'); end >= 0 && isFlagList(path[:end]) && c.IsMarked(path) {
		return path[:end]
	}
	return path
}

// parseFlags maps each flag to its value, or to a list of them if it is repeated. It fails if an item is no flag.
func parseFlags(setting any) (map[string]any, bool) {
	items, isList := setting.([]any)
	if !isList && setting != nil {
		items = []any{setting}
	}
	values := map[string][]any{}
	for _, item := range items {
		text, _ := item.(string)
		parts := flagPattern.FindStringSubmatch(text)
		if parts == nil {
			return nil, false
		}
		value, given := strings.CutPrefix(parts[2], "=")
		if !given {
			value = "true"
		}
		values[parts[1]] = append(values[parts[1]], value)
	}
	flags := make(map[string]any, len(values))
	for name, given := range values {
		if flags[name] = given; len(given) == 1 {
			flags[name] = given[0]
		}
	}
	return flags, true
}
