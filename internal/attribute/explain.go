package attribute

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/cattleguard/cattleguard/internal/rule"
)

var listIndex = regexp.MustCompile(`\[\d*\]`)

// Explain describes the attributes that name stands for, or returns "". A name is a path, or the end
// of one, or a block; its resource type may come first.
func (t *Tables) Explain(name string, rules []*rule.Rule) string {
	name = listIndex.ReplaceAllString(name, "")
	var page strings.Builder
	for _, resourceType := range t.Types() {
		asked, typed := strings.CutPrefix(name+".", resourceType+".")
		asked = strings.TrimSuffix(asked, ".")
		if row, found := t.Find(resourceType, asked); typed && found {
			return row.describe(resourceType, asked, rules)
		}
		for _, path := range t.Paths(resourceType) {
			if typed && asked == "" || strings.Contains("."+path+".", "."+asked+".") {
				page.WriteString(t.rows[resourceType][path].describe(resourceType, path, rules))
			}
		}
	}
	return page.String()
}

// Names lists every row, with its type.
func (t *Tables) Names() (names []string) {
	for _, resourceType := range t.Types() {
		for _, path := range t.Paths(resourceType) {
			names = append(names, resourceType+"."+path)
		}
	}
	return names
}

func (r Row) describe(resourceType, path string, rules []*rule.Rule) string {
	effect := string(r.Effect)
	if r.Effect == Unjudged {
		effect = "not judged"
	}
	text := fmt.Sprintf("%s.%s\n  %s: %s\n", resourceType, path, effect, r.Text)
	switch {
	case r.Content && r.Effect != Unjudged:
		text += "  Its content is not judged.\n"
	case r.Unlisted:
		text += "  A key that has no row of its own is not judged.\n"
	case r.inWords() != "":
		text += "  " + r.inWords() + "\n"
	}
	var judges []string
	for _, each := range rules {
		if each.ScopeFor(resourceType).Names(strings.TrimSuffix(path, ".*")) {
			judges = append(judges, each.ID)
		}
	}
	if len(judges) > 0 {
		text += "  Judged further by " + strings.Join(judges, ", ") + ".\n"
	}
	return text
}
