package doctor

import (
	"fmt"
	"strings"
)

// listed joins at least one name, as in "a, b and c".
func listed(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func firstFew(names []string) string {
	const shown = 5
	if len(names) <= shown {
		return listed(names)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}
