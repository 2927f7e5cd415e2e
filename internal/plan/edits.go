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
	// member itself comes or goes, Path is the list's.
	Item string
	// New is true for an attribute of an object or a member that did not exist before.
	New bool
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

type editor struct{ found map[Edit]bool }

func (c *Change) editsBetween(before, after map[string]any) []Edit {
	if after == nil || c.Action == NoOp {
		return nil
	}
	e, start := editor{map[Edit]bool{}}, Edit{New: c.Action != Update}
	if start.New {
		before = nil
	}
	// A new rancher2_setting changes a setting that Rancher has already, and each has its own meaning.
	if setting, named := after["name"].(string); named && c.Type == "rancher2_setting" && (start.New || c.Changed["value"]) {
		e.found[Edit{Path: joinPath("value", setting)}] = true
	}
	for _, name := range namesOf(before, after) {
		if c.Type == "rancher2_setting" && name == "value" {
			continue
		}
		if _, configured := c.Config[name]; start.New && after[name] == Unknown && !configured {
			continue
		}
		if (start.New || !c.Unchanged[name]) && !c.leftToProvider(name) {
			e.field(start, name, before[name], after[name])
		}
	}
	return slices.SortedFunc(maps.Keys(e.found), func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Item, b.Item)) })
}

func (e editor) field(at Edit, name string, before, after any) {
	at.Path = joinPath(at.Path, name)
	oldMembers, wasNamed := membersOf(before, namedLists[name])
	newMembers, isNamed := membersOf(after, namedLists[name])
	if !wasNamed || !isNamed {
		e.value(at, before, after)
		return
	}
	for _, member := range namesOf(oldMembers, newMembers) {
		inside := Edit{Path: at.Path, Item: member, New: at.New}
		if oldMembers[member] == nil || newMembers[member] == nil {
			e.found[inside] = true
		}
		if inside.New = at.New || oldMembers[member] == nil; newMembers[member] != nil {
			e.value(inside, oldMembers[member], newMembers[member])
		}
	}
}

func (e editor) value(at Edit, before, after any) {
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
		for i := range max(len(oldItems), len(newItems)) {
			e.value(at, itemAt(oldItems, i), itemAt(newItems, i))
		}
	case after == Unknown && at.New:
	case (!isZero(before) || !isZero(after)) && !reflect.DeepEqual(before, after):
		e.found[at] = true
	}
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

func namesOf(before, after map[string]any) []string {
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
