package attribute

import (
	"fmt"
	"regexp"
	"strings"
)

var listIndex = regexp.MustCompile(`\[\d*\]`)

// Explain describes the attributes that name stands for, or returns "". A name is a path, or the end
// of one, or a block; its resource type may come first.
func (t *Tables) Explain(name string) string {
	name = listIndex.ReplaceAllString(name, "")
	var page strings.Builder
	for _, resourceType := range t.Types() {
		asked, typed := strings.CutPrefix(name+".", resourceType+".")
		asked = strings.TrimSuffix(asked, ".")
		if row, found := t.Find(resourceType, asked); typed && found {
			return row.describe(resourceType + "." + asked)
		}
		for _, path := range t.Paths(resourceType) {
			if typed && asked == "" || strings.Contains("."+path+".", "."+asked+".") {
				page.WriteString(t.rows[resourceType][path].describe(resourceType + "." + path))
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

func (r Row) describe(name string) string {
	effect := string(r.Effect)
	if r.Effect == Unjudged {
		effect = "not judged"
	}
	text := fmt.Sprintf("%s\n  %s: %s\n", name, effect, r.Text)
	if len(r.Rules) > 0 {
		text += "  Judged further by " + strings.Join(r.Rules, ", ") + ".\n"
	}
	return text
}
