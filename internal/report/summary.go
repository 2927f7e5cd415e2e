package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Headline is the verdict in a few words, and the counts behind it.
func (r *Report) Headline() (verdict, counts string) {
	var words, parts []string
	switch {
	case r.Blocked():
		words = append(words, "blocked")
	case r.Verdict == Fail:
		words = append(words, "would block")
	}
	switch {
	case len(r.Errors) > 0:
		words = append(words, "could not check")
	case r.CountUnverified() > 0 || r.BlockedByGap():
		words = append(words, "not fully checked")
	case len(words) == 0 && r.Count(Warning) > 0:
		words = append(words, "passed with warnings")
	case len(words) == 0 && r.hasGaps():
		words = append(words, "passed, with gaps")
	case len(words) == 0:
		words = append(words, "passed")
	}
	add := func(count int, noun string) {
		if count > 0 {
			parts = append(parts, Plural(count, noun))
		}
	}
	add(len(r.Errors), "problem")
	add(r.Count(Error), "error")
	add(r.Count(Warning), "warning")
	add(r.CountUnverified(), "unverified check")
	add(len(r.Unverified)-r.CountUnverified(), "advisory check")
	if unjudged := len(r.Unjudged()); unjudged > 0 {
		parts = append(parts, Plural(unjudged, "change")+" not judged")
	}
	add(r.Count(Note), "note")
	if len(r.Waived) > 0 {
		parts = append(parts, fmt.Sprintf("%d waived", len(r.Waived)))
	}
	counts = cmp.Or(strings.Join(parts, ", "), "no findings")
	if slices.ContainsFunc(r.Plans, func(p Plan) bool { return p.Live.Mode == "offline" }) {
		counts += " (offline: Rancher was not asked)"
	}
	return strings.Join(words, ", "), counts
}

// tone is how alarming the headline should look: Note if all is well.
func (r *Report) tone() Severity {
	switch {
	case r.Verdict == Fail || len(r.Errors) > 0:
		return Error
	case r.Verdict == Pass && r.Count(Warning) == 0 && !r.hasGaps():
		return Note
	}
	return Warning
}

// hasGaps is true if something was not checked or not understood, whether or not that blocks.
func (r *Report) hasGaps() bool {
	return len(r.Unverified) > 0 || slices.ContainsFunc(r.Changes, func(c Change) bool { return len(c.Unjudged) > 0 }) ||
		slices.ContainsFunc(r.Notices, func(n Notice) bool { return n.Kind == PolicyDoubt })
}

// Plural reads "1 cluster" or "3 clusters".
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// groupBy splits items by key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		at, seen := places[key(item)]
		if !seen {
			at, places[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}

// byCause makes one entry of one cause, however many clusters and stacks it hits. Where a rule names
// no cause, findings with the same advice are taken to share one.
func byCause(findings []Finding) [][]Finding {
	return groupBy(findings, func(f Finding) [3]string {
		advice, _, _ := strings.Cut(f.Fix, "\n\n")
		return [3]string{string(f.Severity), f.Rule, cmp.Or(f.Cause, advice)}
	})
}

// byReason groups unverified checks by why, and inside that by resource.
func byReason(checks []Unverified) [][][]Unverified {
	var groups [][][]Unverified
	advisory, binding := partition(checks, func(u Unverified) bool { return u.Advisory })
	reason := func(u Unverified) string { return u.Reason }
	for _, group := range append(groupBy(binding, reason), groupBy(advisory, reason)...) {
		groups = append(groups, groupBy(group, func(u Unverified) [2]string { return [2]string{u.Stack, u.Address} }))
	}
	return groups
}

// why gives a group's reason, and the lookups at fault where knowing them helps.
func why(group [][]Unverified) string {
	var lookups []string
	for _, check := range slices.Concat(group...) {
		if check.Lookup != "" && slices.Contains([]string{"partial", "forbidden", "server-error", "bad-response", "timeout"}, check.Code) {
			lookups = append(lookups, check.Lookup)
		}
	}
	reason := group[0][0].Reason
	if group[0][0].Advisory {
		reason = "advisory: " + reason
	}
	if len(lookups) == 0 {
		return reason
	}
	return fmt.Sprintf("%s (reading %s)", reason, strings.Join(distinct(lookups), ", "))
}

func ruleList(checks []Unverified) string {
	ids := make([]string, len(checks))
	for i, check := range checks {
		ids[i] = check.Rule
	}
	return strings.Join(distinct(ids), ", ")
}

func (s Subject) name() string {
	if s.Rule == notPlanned.ID {
		return "stack " + s.Stack
	}
	return cmp.Or(s.Address, "the whole plan")
}

// needsStack is true where the subject's file leaves open which of several stacks it is in.
func (r *Report) needsStack(s Subject) bool {
	return len(r.Plans) > 1 && (s.Location == nil || !strings.HasPrefix(s.Location.File, s.Stack+"/"))
}

func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

func (w Waived) terms() string {
	terms := w.Reason
	if w.Expires != "" {
		terms += " (until " + w.Expires + ")"
	}
	if w.ApprovedBy != "" {
		terms += " (approved by " + w.ApprovedBy + ")"
	}
	return terms
}

func (p Problem) String() string {
	if p.File == "" {
		return p.Message
	}
	return p.File + ": " + p.Message
}

func (p Plan) scope() string {
	scope := Plural(p.Changes, "rancher2 change")
	if p.Changes == 0 {
		scope = "no rancher2 changes"
	}
	if p.OtherChanges > 0 {
		scope += fmt.Sprintf(" and %d of other providers", p.OtherChanges)
	}
	return scope
}

// others says how many more resources a finding stands for.
func (f Finding) others() string {
	// A resource with two such findings is a member twice.
	resources := groupBy(f.Members, func(s Subject) [2]string { return [2]string{s.Stack, s.Address} })
	if len(resources) < 2 {
		return ""
	}
	return fmt.Sprintf(" and %d more", len(resources)-1)
}

func (p Plan) made() string {
	if p.PlannedAt.IsZero() {
		return "at an unknown time"
	}
	return clock(p.PlannedAt)
}

func (l Live) describe(now time.Time) string {
	server := strings.TrimSpace(l.Server + " " + l.Version)
	switch {
	case l.Mode == "offline":
		return "none (offline)"
	case l.Mode == "snapshot":
		return fmt.Sprintf("snapshot of %s, taken %s (%s old)", server, clock(l.ReadAt), age(now.Sub(l.ReadAt)))
	case l.Mode == "":
		return "not recorded"
	case l.ReadAt.IsZero():
		return "not needed"
	}
	return fmt.Sprintf("%s, read %s", server, clock(l.ReadAt))
}

func clock(t time.Time) string {
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

func age(d time.Duration) string {
	switch {
	case d < time.Hour:
		return Plural(int(max(d, 0).Minutes()), "minute")
	case d < 48*time.Hour:
		return Plural(int(d.Hours()), "hour")
	}
	return Plural(int(d.Hours()/24), "day")
}

// facts are the evidence, and where the finding's clusters got a setting of their own.
func (f Finding) facts() []string {
	if f.SetAt == nil {
		return f.Evidence
	}
	return append(slices.Clone(f.Evidence), "this cluster has its own severity or fail-on, set at "+f.SetAt.String())
}

// Heading says what happens in a few words: the summary, or failing that the message's first sentence.
func (f Finding) Heading() string {
	const maxBytes = 160
	sentence, _, _ := strings.Cut(f.Message, ". ")
	return Clip(cmp.Or(f.Summary, strings.TrimSuffix(sentence, ".")), maxBytes)
}

// FirstLines keeps evidence short, and counts what it leaves out.
func FirstLines(lines []string) []string {
	const most = 8
	if more := len(lines) - most; more > 1 {
		return append(lines[:most:most], fmt.Sprintf("and %d more", more))
	}
	return lines
}

// Details is the whole finding as plain text.
func (f Finding) Details() string {
	lines := []string{Line(f.name() + ": " + f.Message)}
	for _, evidence := range f.facts() {
		lines = append(lines, "- "+Line(evidence))
	}
	if f.Fix != "" {
		lines = append(lines, Lines("Fix: "+f.Fix))
	}
	return strings.Join(lines, "\n")
}

// Details is the unverified check as plain text.
func (u Unverified) Details() string {
	return Line(fmt.Sprintf("Not checked: %s: %s", u.name(), u.Reason))
}
