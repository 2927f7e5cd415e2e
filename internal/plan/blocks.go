package plan

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Member is one block of a list, on the way to an edited attribute.
type Member struct {
	// List is the list's path.
	List string
	// Label is the block's name, and Key the attribute that gave it. Without one, Label is its position.
	Label, Key string
}

// labelKeys name a block of a list in a report, the first that it has.
var labelKeys = []string{"name", "hostname", "key", "resources", "namespace"}

// blocks compares a list of blocks that have no unique names. It passes over those that the lists
// begin or end with alike, so that one more block does not show as an edit of all that follow it.
func (e *editor) blocks(at Edit, before, after []any) {
	start, end := 0, 0
	for start < min(len(before), len(after)) && reflect.DeepEqual(before[start], after[start]) {
		start++
	}
	for start+end < min(len(before), len(after)) && reflect.DeepEqual(before[len(before)-1-end], after[len(after)-1-end]) {
		end++
	}
	was, is := before[start:len(before)-end], after[start:len(after)-end]
	for i := range max(len(was), len(is)) {
		block, siblings := itemAt(is, i), after
		if block == nil {
			block, siblings = was[i], before
		}
		inside := at
		if member := memberOf(at.Path, block, siblings, start+i); member.Key != "" || len(before) > 1 || len(after) > 1 {
			inside = at.in(member)
		}
		e.value(inside, itemAt(was, i), itemAt(is, i))
	}
}

func (e Edit) in(member Member) Edit {
	e.Members = append(slices.Clip(e.Members), member)
	return e
}

func memberOf(list string, block any, siblings []any, position int) Member {
	member := Member{List: list, Label: strconv.Itoa(position)}
	key, label := labelOf(block)
	sharesLabel := func(other any) bool {
		_, theirs := labelOf(other)
		return theirs == label && !reflect.DeepEqual(other, block)
	}
	// A single block that has a name, such as a pool's machine_config, is not known by it.
	isKnownByName := len(siblings) > 1 || strings.HasSuffix(list, "s") && !strings.HasSuffix(list, "_options")
	const mostCompared = 100
	if label != "" && isKnownByName && len(siblings) <= mostCompared && !slices.ContainsFunc(siblings, sharesLabel) {
		member.Label, member.Key = label, key
	}
	return member
}

func labelOf(block any) (key, label string) {
	fields, _ := block.(map[string]any)
	for _, key := range labelKeys {
		items, isList := fields[key].([]any)
		if !isList {
			items = []any{fields[key]}
		}
		var words []string
		for _, item := range items {
			if word, _ := item.(string); word != "" && word != Unknown {
				words = append(words, word)
			}
		}
		if len(words) > 0 {
			return key, strings.Join(words, ",")
		}
	}
	return "", ""
}

func isBlock(value any) bool {
	_, isMap := value.(map[string]any)
	return isMap
}
