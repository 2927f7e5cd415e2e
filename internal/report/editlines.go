package report

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const (
	notSet  = "(not set)"
	unknown = `"(unknown)"`
	// A longer value is cut, and a longer list is told by what it gains and loses.
	maxValueBytes = 120
	maxListBytes  = 60
	maxBlockBytes = 80
)

// Blocks that only hold others tell a reader nothing.
var plumbing = regexp.MustCompile(`^(rke_config\.machine_global_config|[a-z0-9]+_config)\.`)

// editLines words a change's edits. Those of one repeated block share a line.
func editLines(edits []Edit, isNew bool) (lines []string) {
	// An edit of the list itself says that a whole block comes, with the blocks inside it.
	added := map[string]bool{}
	for _, edit := range edits {
		added[edit.Place] = added[edit.Place] || strings.HasSuffix(edit.Place, "]") && edit.After != ""
	}
	blockOf := func(e Edit) string {
		if outermost := e.Place[:strings.IndexByte(e.Place, ']')+1]; added[outermost] {
			return outermost
		}
		return cmp.Or(e.Place[:strings.LastIndexByte(e.Place, ']')+1], e.Attribute)
	}
	for _, group := range groupBy(edits, blockOf) {
		block := blockOf(group[0])
		name := plumbing.ReplaceAllString(block, "")
		if group[0].Place == "" {
			lines = append(lines, name+": "+strings.TrimPrefix(group[0].describe(isNew), "= "))
			continue
		}
		for _, text := range describeBlock(block, group, isNew) {
			lines = append(lines, name+": "+text)
		}
	}
	return lines
}

// describeBlock gives one line, or one for each attribute where that would have to be scrolled.
func describeBlock(block string, edits []Edit, isNew bool) (lines []string) {
	ofWhole, inside := partition(edits, func(e Edit) bool { return e.Place == block || repeatsLabel(block, e) })
	isAdded := len(ofWhole) > 0 && (ofWhole[0].After != "" || ofWhole[0].Added)
	if len(ofWhole) > 0 && !isAdded {
		return []string{"removed"}
	}
	if len(inside) == 0 || isAdded && !isNew {
		lines = append(lines, "added")
	}
	for _, edit := range inside {
		if !isToldByOthers(edit, inside) {
			lines = append(lines, strings.TrimPrefix(edit.Place, block+".")+" "+edit.describe(isNew || isAdded))
		}
	}
	if joined := strings.Join(lines, ", "); len(joined) <= maxBlockBytes {
		return []string{joined}
	}
	return lines
}

// isToldByOthers is true for the label of an inner block, if the path of another edit shows it.
func isToldByOthers(e Edit, edits []Edit) bool {
	inner := e.Place[:strings.LastIndexByte(e.Place, ']')+1]
	return repeatsLabel(inner, e) && slices.ContainsFunc(edits, func(other Edit) bool {
		return other.Place != e.Place && strings.HasPrefix(other.Place, inner)
	})
}

// repeatsLabel is true for the attribute that names a block which comes or goes.
func repeatsLabel(block string, e Edit) bool {
	isLabel := slices.Contains([]string{".name", ".hostname", ".key"}, strings.TrimPrefix(e.Place, block))
	return isLabel && (e.Before == "" || e.After == "") && strings.HasSuffix(block, "["+cmp.Or(e.After, e.Before).Text()+"]")
}

// describe gives "old → new", or "= new" where there was nothing to have an old value.
func (e Edit) describe(isNew bool) string {
	after := named(e.After, e.AfterName)
	if e.After == unknown {
		after = "(known after apply" + strings.TrimSuffix(", from "+strings.Join(e.From, " and "), ", from ") + ")"
	}
	switch {
	case e.Hidden && (e.Added || isNew):
		return "set to a hidden value"
	case e.Hidden && e.Removed:
		return "removed"
	case e.Hidden:
		return "changed, and the value is hidden"
	case isNew:
		return "= " + after
	}
	if len(e.Before)+len(e.After) > maxListBytes {
		if difference := listDifference(e.Before.items(), e.After.items()); difference != "" {
			return difference
		}
	}
	return named(e.Before, e.BeforeName) + " → " + after
}

func named(value Value, name string) string {
	text := Clip(value.Text(), maxValueBytes)
	if name == "" || name == text {
		return text
	}
	return fmt.Sprintf("%s (%s)", name, text)
}

// Text is a string without its quotes, and a list with room between its items.
func (v Value) Text() string {
	var text string
	switch {
	case v == "" || v == `""`:
		return notSet
	case v[0] == '[':
		return "[" + strings.Join(v.items(), ", ") + "]"
	case json.Unmarshal([]byte(v), &text, textio.Lenient) == nil:
		return text
	}
	return string(v)
}

// items are a list's, or the lines of a text that has several.
func (v Value) items() (items []string) {
	var list []jsontext.Value
	if json.Unmarshal([]byte(v), &list, textio.Lenient) != nil {
		if v != "" && strings.Contains(strings.TrimSpace(v.Text()), "\n") {
			return strings.Split(strings.TrimSpace(v.Text()), "\n")
		}
		return nil
	}
	for _, item := range list {
		items = append(items, strings.Replace(Value(item).Text(), notSet, `""`, 1))
	}
	return items
}

// listDifference is "" unless both sides are lists, and differ in more than their order.
func listDifference(before, after []string) string {
	var parts []string
	tell := func(verb string, items, without []string) {
		others := make(map[string]bool, len(without))
		for _, item := range without {
			others[item] = true
		}
		if items = slices.DeleteFunc(slices.Clone(items), func(item string) bool { return others[item] }); len(items) > 0 {
			parts = append(parts, verb+" "+Clip(strings.Join(items, ", "), 2*maxValueBytes))
		}
	}
	if before != nil && after != nil {
		tell("gains", after, before)
		tell("loses", before, after)
	}
	return strings.Join(parts, "; ")
}
