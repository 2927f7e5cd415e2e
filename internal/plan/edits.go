package plan

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Edit is one attribute that a change sets, alters or clears.
type Edit struct {
	Path string
	// Item names the pool, or other member of a named list, that has the attribute. Where the
	// member itself comes or goes, Path is the list's, and its name is the value.
	Item string
	// Members are the repeated blocks on the way to the attribute, outermost first.
	Members []Member
	// New is true for an attribute of an object or a member that did not exist before.
	New bool
	// Before and After are nil for a side that has no value.
	Before, After any
}

// namedLists gives the attribute that tells a list's members apart, so that a shifted list is no change.
var namedLists = map[string]string{
	"machine_pools": "name", "node_groups": "name", "node_pools": "name", "nodes": "address", "template_revisions": "name",
}

// Overlap is true if one dotted path is the other, or leads to it.
func Overlap(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return strings.HasPrefix(b, a) && (len(a) == len(b) || b[len(a)] == '.')
}

type editor struct {
	config map[string]any
	found  []Edit
}

func (c *Change) editsBetween(before, after map[string]any) []Edit {
	if after == nil || c.Action == NoOp {
		return nil
	}
	e, start := &editor{config: c.Config}, Edit{New: c.Action != Update}
	if start.New {
		before = nil
	}
	// A new rancher2_setting changes a setting that Rancher has already, and each has its own meaning.
	if setting, named := after["name"].(string); named && c.Type == "rancher2_setting" && (start.New || c.Changed["value"]) {
		e.add(Edit{Path: joinPath("value", setting)}, before["value"], after["value"])
	}
	for _, name := range namesOf(before, after) {
		if c.Type == "rancher2_setting" && name == "value" {
			continue
		}
		if (start.New || !c.Unchanged[name]) && !c.leftToProvider(name) {
			e.field(start, name, before[name], after[name])
		}
	}
	// The blocks of a list without names keep their order.
	slices.SortStableFunc(e.found, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Item, b.Item)) })
	return e.found
}

func (e *editor) add(at Edit, before, after any) {
	at.Before, at.After = before, after
	e.found = append(e.found, at)
}

func (e *editor) field(at Edit, name string, before, after any) {
	at.Path = joinPath(at.Path, name)
	if isFlagList(at.Path) && e.flags(at, before, after) {
		return
	}
	oldMembers, wasNamed := membersOf(before, namedLists[name])
	newMembers, isNamed := membersOf(after, namedLists[name])
	if !wasNamed || !isNamed {
		e.value(at, before, after)
		return
	}
	for _, member := range namesOf(oldMembers, newMembers) {
		inside := at.in(Member{List: at.Path, Label: member, Key: namedLists[name]})
		inside.Item = member
		switch {
		case newMembers[member] == nil:
			e.add(inside, member, nil)
			continue
		case oldMembers[member] == nil:
			e.add(inside, nil, member)
			inside.New = true
		}
		e.value(inside, oldMembers[member], newMembers[member])
	}
}

// flags returns false unless the lists' difference can be told flag by flag.
func (e *editor) flags(at Edit, before, after any) bool {
	oldFlags, wereFlags := parseFlags(at.Path, before)
	newFlags, areFlags := parseFlags(at.Path, after)
	if !wereFlags || !areFlags || reflect.DeepEqual(oldFlags, newFlags) {
		return false
	}
	for _, name := range namesOf(oldFlags, newFlags) {
		if flag := at; !slices.Equal(oldFlags[name], newFlags[name]) {
			flag.Path = joinPath(at.Path, name)
			hasSameValues := reflect.DeepEqual(flagValue(oldFlags[name], false), flagValue(newFlags[name], false))
			e.add(flag, flagValue(oldFlags[name], hasSameValues), flagValue(newFlags[name], hasSameValues))
		}
	}
	return true
}

func (e *editor) value(at Edit, before, after any) {
	oldFields, wasMap := before.(map[string]any)
	newFields, isMap := after.(map[string]any)
	oldItems, wasList := before.([]any)
	newItems, isList := after.([]any)
	switch {
	case wasMap && (isMap || after == nil) || isMap && before == nil:
		for _, name := range namesOf(oldFields, newFields) {
			e.field(at, name, oldFields[name], newFields[name])
		}
	case wasList && (isList || after == nil) || isList && before == nil:
		e.items(at, oldItems, newItems)
	case after == Unknown && at.New && !isConfigured(e.config, strings.Split(at.Path, ".")):
	case (!isZero(before) || !isZero(after) || isSettingOff(at, before, after)) && !reflect.DeepEqual(before, after):
		e.add(at, before, after)
	}
}

// isSettingOff is true where a machine setting is switched off in so many words, which is not the default of them all.
func isSettingOff(at Edit, before, after any) bool {
	isSetting := slices.ContainsFunc(documentPaths, func(document string) bool { return strings.HasPrefix(at.Path, document+".") })
	return isSetting && !at.New && (before == false || after == false)
}

// items takes a list of plain values for one value.
func (e *editor) items(at Edit, before, after []any) {
	if slices.ContainsFunc(before, isBlock) || slices.ContainsFunc(after, isBlock) {
		e.blocks(at, before, after)
	} else if len(before)+len(after) > 0 && !reflect.DeepEqual(before, after) {
		e.add(at, listOrNil(before), listOrNil(after))
	}
}

func listOrNil(items []any) any {
	if len(items) == 0 {
		return nil
	}
	return items
}

// isConfigured is true if the configuration sets what is at path. Anything else that is unknown is left to the provider.
func isConfigured(config any, path []string) bool {
	if blocks, isList := config.([]any); isList && len(path) > 0 {
		return slices.ContainsFunc(blocks, func(block any) bool { return isConfigured(block, path) })
	}
	if fields, isMap := config.(map[string]any); isMap && len(path) > 0 {
		return isConfigured(fields[path[0]], path[1:])
	}
	return config != nil
}

// IsDefault is true for a new object's value that the provider, and not the configuration, sets. A plan
// leaves dynamic blocks out of its configuration, so this cannot be told inside a repeated block.
func (c *Change) IsDefault(edit Edit) bool {
	steps := strings.Split(edit.Path, ".")
	isPlain := len(steps) == 1 || len(steps) == 2 && isConfigured(c.Config, steps[:1])
	return edit.New && c.Config != nil && len(edit.Members) == 0 && isPlain && !isConfigured(c.Config, steps)
}

// membersOf fails for what is no named list, and where names repeat or cannot be read.
func membersOf(list any, key string) (map[string]any, bool) {
	items, isList := list.([]any)
	if key == "" || !isList && list != nil {
		return nil, false
	}
	members := make(map[string]any, len(items))
	for _, item := range items {
		fields, _ := item.(map[string]any)
		name, _ := fields[key].(string)
		if name == "" || name == Unknown || members[name] != nil {
			return nil, false
		}
		members[name] = item
	}
	return members, true
}

func namesOf[T any](before, after map[string]T) []string {
	names := slices.Collect(maps.Keys(before))
	for name := range after {
		if _, seen := before[name]; !seen {
			names = append(names, name)
		}
	}
	return names
}

func itemAt(items []any, index int) any {
	if index < len(items) {
		return items[index]
	}
	return nil
}
