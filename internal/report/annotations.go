package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Annotation is one cause, at the first place where it shows.
type Annotation struct {
	Level       Severity
	Title, Text string
	Location    *Location
}

// Annotations has one for each cause, the most important of each level first.
func (r *Report) Annotations() (all []Annotation) {
	for _, problems := range groupBy(r.Errors, func(p Problem) string { return p.Message }) {
		text := Lines(problems[0].String()) + likewise(problems, func(p Problem) string { return p.File })
		all = append(all, Annotation{Error, "could not check", text, nil})
	}
	for _, findings := range groupBy(r.ByImportance(), Finding.annotated) {
		first := findings[0]
		headline, details, _ := strings.Cut(first.Details(), "\n")
		var subjects []Subject
		for _, finding := range findings {
			subjects = append(append(subjects, finding.Subject), finding.Members...)
		}
		text := strings.TrimSpace(headline + likewise(subjects, r.fullName) + "\n" + details)
		all = append(all, Annotation{first.Severity, first.Rule, text, first.Location})
	}
	added, _ := partition(r.Waived, func(w Waived) bool { return w.Added })
	for _, waived := range groupBy(added, func(w Waived) Location { return w.WaivedAt }) {
		first := waived[0]
		text := Line(first.Message+" Reason: "+first.terms()) + likewise(waived, func(w Waived) string { return r.fullName(w.Subject) })
		all = append(all, Annotation{Warning, "waived by this pull request", text, &first.WaivedAt})
	}
	for _, group := range byReason(r.Unverified) {
		checks := slices.Concat(group...)
		first, level := checks[0], Warning
		if slices.ContainsFunc(checks, func(u Unverified) bool { return u.Blocking }) {
			level = Error
		} else if first.Advisory {
			level = Note
		}
		text := first.Details() + likewise(checks, func(u Unverified) string { return r.fullName(u.Subject) })
		all = append(all, Annotation{level, "not checked", text, first.Location})
	}
	for _, notices := range groupBy(r.Notices, func(n Notice) string { return n.Message }) {
		first, level := notices[0], Note
		if first.Kind == WithheldWaiver {
			level = Warning
		}
		all = append(all, Annotation{level, first.Kind, Line(first.Message) + likewise(notices, func(n Notice) string { return n.Location.String() }), &first.Location})
	}
	return all
}

// annotated is the same for findings of one cause. Where the rule names none, that is the line that they come from.
func (f Finding) annotated() [3]string {
	place := f.Stack + "\x00" + f.Address
	if f.Location != nil {
		place = f.Location.String()
	}
	return [3]string{string(f.Severity), f.Rule, cmp.Or(f.Cause, place)}
}

func (r *Report) fullName(s Subject) string {
	if len(r.Plans) > 1 {
		return s.name() + " in " + s.Stack
	}
	return s.name()
}

// likewise names the items after the first, on a line of its own.
func likewise[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	if names = distinct(names)[1:]; len(names) == 0 {
		return ""
	}
	return "\n" + Line(fmt.Sprintf("Likewise: %s.", firstFew(names, openInAnEntry, ", ")))
}
