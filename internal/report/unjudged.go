package report

import (
	"cmp"
	"slices"
	"strings"
)

// unjudgedAlike groups the changes of which the same is not judged, so that a fleet's edit is told once.
func (r *Report) unjudgedAlike() [][]Change {
	return groupBy(r.Unjudged(), func(c Change) [2]string { return [2]string{c.Type, c.whatIsUnjudged()} })
}

// whatIsUnjudged names a change's attributes that nothing judges.
func (c Change) whatIsUnjudged() string {
	whole := cmp.Or(map[string]string{"create": "created", "delete": "deleted", "replace": "replaced"}[c.Action], "changed")
	if c.OtherProvider {
		return whole + ", by another provider"
	}
	paths := c.Unclassed()
	for i, path := range paths {
		paths[i] = plumbing.ReplaceAllString(path, "")
	}
	what := firstFew(paths, maxListed, ", ")
	if slices.Contains(c.Unclassed(), Everything) {
		what = whole
	}
	if len(c.Reasons) == 0 {
		return what
	}
	return what + ". " + strings.Join(c.Reasons, " ")
}
