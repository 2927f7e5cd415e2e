package plan

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/component"
)

// isFlagList is true for a machine setting such as kubelet-arg, whose flags count as attributes.
func isFlagList(path string) bool {
	return strings.HasSuffix(path, "-arg") && slices.ContainsFunc(documentPaths, func(document string) bool { return Overlap(document, path) })
}

// PublicPath is path, less the name of a flag that is a part of a marked value.
func (c *Change) PublicPath(path string) string {
	if list := WithoutFlag(path); list != path && c.IsMarked(path) {
		return list
	}
	return path
}

// WithoutFlag gives the path of a flag's list for that of a flag, and any other path as it is.
func WithoutFlag(path string) string {
	if end := strings.LastIndexByte(path, '.'); end >= 0 && isFlagList(path[:end]) {
		return path[:end]
	}
	return path
}

// itemsOf takes a single value for a list of one.
func itemsOf(setting any) []any {
	items, isList := setting.([]any)
	if !isList && setting != nil && setting != "" {
		return []any{setting}
	}
	return items
}

// parseFlags groups the flags of the list at path by their names. It fails if an item is no flag.
func parseFlags(path string, setting any) (map[string][]component.Arg, bool) {
	owner := component.Name(strings.TrimSuffix(path[strings.LastIndexByte(path, '.')+1:], "-arg"))
	flags := map[string][]component.Arg{}
	for _, item := range itemsOf(setting) {
		text, _ := item.(string)
		arg, isFlag := owner.ParseArg(text)
		if !isFlag {
			return nil, false
		}
		// Only etcd tells a bare flag from one that is true.
		if arg.Operator == "" && owner != component.Etcd {
			arg.Operator = "="
		}
		flags[arg.Name] = append(flags[arg.Name], arg)
	}
	return flags, true
}

// flagValue is a flag's value, or a list of them if it is repeated.
func flagValue(args []component.Arg, withOperator bool) any {
	var values []any
	for _, arg := range args {
		if withOperator && arg.Operator != "=" {
			arg.Value = arg.Operator + arg.Value
		}
		values = append(values, arg.Value)
	}
	if len(values) == 1 {
		return values[0]
	}
	return listOrNil(values)
}
