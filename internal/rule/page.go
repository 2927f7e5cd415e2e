package rule

import (
	"fmt"
	"strings"
)

// Page is the rule's manual page, in markdown that also reads well in a terminal.
func (r *Rule) Page(example, confirmation string) string {
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n%s.\n", r.ID, strings.TrimSuffix(r.Title, "."))
	var reads []string
	if types := r.Types(); len(types) > 0 {
		reads = append(reads, "- Resources: `"+strings.Join(types, "`, `")+"`")
	}
	if kinds := r.otherNouns(); len(kinds) > 0 {
		reads = append(reads, "- Other providers' "+strings.Join(kinds, " and "))
	}
	if lookups := r.Lookups(); len(lookups) > 0 {
		reads = append(reads, "- Live state: `"+strings.Join(lookups, "`, `")+"`")
	}
	for _, section := range [][2]string{
		{"Example", example}, {"Why", r.Description}, {"How to fix", r.Fix},
		{"Basis", r.Basis}, {"On a real server", confirmation}, {"Limits", r.Limits}, {"What it reads", strings.Join(reads, "\n")},
	} {
		if text := strings.TrimSpace(section[1]); text != "" {
			fmt.Fprintf(&page, "\n## %s\n\n%s\n", section[0], text)
		}
	}
	return page.String()
}
