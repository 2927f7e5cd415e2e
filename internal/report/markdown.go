package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"sort"
	"strings"
)

// GitHub's limits, in bytes, less room for a marker.
const (
	CommentLimit = 65_536 - 512
	SummaryLimit = 1<<20 - 512
)

// Caps on the parts that are never dropped, so that they fit whatever the input.
const (
	maxText       = 2000
	maxName       = 300
	maxListed     = 10
	maxPlanRows   = 50
	openInAnEntry = 5
)

var severityMarks = map[Severity]string{Error: "🛑", Warning: "⚠️", Note: "ℹ️"}

// Markdown is the report for a pull request. If it is too long, the list of changes is cut first. Then whole findings go, least severe first.
func (r *Report) Markdown(style Style) string {
	limit := cmp.Or(style.MaxBytes, CommentLimit)
	// What the pull request waives itself is dropped last of all; other waivers are dropped first.
	added, standing := partition(r.Waived, func(w Waived) bool { return w.Added })
	findings, waived, changes, rows := r.ByImportance(), slices.Concat(added, standing), r.changeList(), r.clusterRows()
	total := len(findings) + len(waived)
	render := func(kept, keptChanges, listed int) string {
		keptFindings := min(max(kept-len(added), 0), len(findings))
		m := &markdownWriter{Report: r, Style: style, listed: listed, rows: rows, printedFixes: map[string]bool{}}
		m.write(findings[:keptFindings], waived[:kept-keptFindings], total-kept)
		m.changes(changes[:keptChanges], len(changes)-keptChanges)
		m.footer()
		return m.String()
	}
	listed := maxListed
	for listed > 1 && len(render(0, 0, listed)) > limit/2 {
		listed /= 2
	}
	// No finding and no change takes under 16 bytes, which bounds the searches.
	fitting := func(count int, render func(kept int) string) int {
		most := min(count, limit/16)
		if len(render(most)) <= limit {
			return most
		}
		return sort.Search(most, func(kept int) bool { return len(render(kept+1)) > limit })
	}
	kept, keptChanges := fitting(total, func(kept int) string { return render(kept, 0, listed) }), 0
	if kept == total {
		keptChanges = fitting(len(changes), func(keptChanges int) string { return render(kept, keptChanges, listed) })
	}
	return Clip(render(kept, keptChanges, listed), limit)
}

// ByImportance puts each cause's first finding before any cause's second, so that one wide cause
// cannot crowd out the others.
func (r *Report) ByImportance() []Finding {
	type ranked struct {
		Finding
		place int
	}
	var all []ranked
	for _, entry := range byCause(r.Findings) {
		for place, finding := range entry {
			all = append(all, ranked{finding, place})
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Or(a.Severity.rank()-b.Severity.rank(), a.place-b.place) })
	findings := make([]Finding, len(all))
	for i := range all {
		findings[i] = all[i].Finding
	}
	return findings
}

func partition[T any](items []T, test func(T) bool) (yes, no []T) {
	for _, item := range items {
		if test(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

type markdownWriter struct {
	strings.Builder
	*Report
	Style
	// listed caps each list that is not made of findings.
	listed       int
	rows         []clusterRow
	printedFixes map[string]bool
}

func (m *markdownWriter) printf(format string, args ...any) {
	fmt.Fprintf(m, format, args...)
}

func (m *markdownWriter) write(findings []Finding, waived []Waived, dropped int) {
	added, standing := partition(waived, func(w Waived) bool { return w.Added })
	notes, hazards := partition(findings, func(f Finding) bool { return f.Severity == Note })
	m.headline()
	m.clusters()
	if lines := m.outsideClusters(); len(lines) > 0 {
		m.printf("\n")
		capped(m, "", lines, m.listed, func(line string) { m.printf("- %s\n", text(line)) })
	}
	if len(added) > 0 {
		m.printf("\n### ✋ Waived by this pull request\n\nApproving it accepts what follows.\n\n")
		m.waived(added)
	}
	withheld, notices := partition(m.Notices, func(n Notice) bool { return n.Kind == WithheldWaiver })
	if len(withheld) > 0 {
		m.printf("\n### ✋ Waivers that do not count yet\n\n")
		m.notices(withheld)
	}
	if len(m.Errors) > 0 {
		m.printf("\n### ❌ Could not check\n\n")
		capped(m, "", m.Errors, m.listed, func(p Problem) { m.printf("- %s\n", text(p.String())) })
	}
	m.entries(hazards)
	if dropped > 0 {
		m.printf("\n> **%s not shown**, least severe first, to fit the size limit. The JSON report has them all.\n", Plural(dropped, "more finding"))
	}
	m.unverified()
	m.unjudged()
	m.folded(len(notes), Plural(len(notes), "note")+": harmless, though the plan looks otherwise", func() { m.entries(notes) })
	m.folded(len(standing), fmt.Sprintf("%d waived", len(standing)), func() { m.waived(standing) })
	m.folded(len(notices), Plural(len(notices), "notice")+" about waivers, policies and files", func() { m.notices(notices) })
}

func (m *markdownWriter) changes(groups []changeGroup, dropped int) {
	m.folded(len(groups), "What changes", func() {
		for _, group := range groups {
			m.printf("\n**%s**\n", prose(Clip(group.heading, m.listed*maxText)))
			if len(group.lines) > 0 {
				m.printf("\n%s", codeBlock("", strings.Join(m.firstLines(group.lines), "\n")))
			}
			if len(group.effects) > 0 {
				m.printf("\n%s\n", text(strings.Join(group.effects, " ")))
			}
		}
	})
	if dropped > 0 {
		m.printf("\n> **The list of changes is cut** by %d of %d entries, to fit the size limit. The JSON report has them all.\n", dropped, dropped+len(groups))
	}
}

// firstLines keeps one object's edits from crowding out all others, and each of them on one line.
func (m *markdownWriter) firstLines(lines []string) (shown []string) {
	most := 10 * m.listed
	for _, line := range lines[:min(len(lines), most)] {
		shown = append(shown, Line(Clip(line, maxText)))
	}
	if len(lines) > most {
		shown = append(shown, fmt.Sprintf("and %d more, which the JSON report has", len(lines)-most))
	}
	return shown
}

func (m *markdownWriter) notices(notices []Notice) {
	capped(m, "", notices, m.listed, func(n Notice) { m.printf("- %s: %s\n", name(n.Location.String()), text(n.Message)) })
}

func (m *markdownWriter) headline() {
	verdict, counts := m.Headline()
	mark := map[Severity]string{Error: "❌", Warning: "⚠️", Note: "✅"}[m.tone()]
	m.printf("## %s cattleguard: %s\n\n%s.\n", mark, verdict, strings.ToUpper(counts[:1])+counts[1:])
}

func (m *markdownWriter) clusters() {
	rows := m.rows
	if len(rows) == 0 {
		return
	}
	columns := usedColumns(rows)
	line := func(cell func(column int) string) {
		for _, column := range columns {
			m.printf("| %s ", cell(column))
		}
		m.printf("|\n")
	}
	m.printf("\n")
	line(func(column int) string { return tableHeadings[column] })
	line(func(int) string { return "-" })
	shown := min(len(rows), 2*m.listed)
	for _, row := range rows[:shown] {
		line(func(column int) string {
			cell := prose(Clip(row.cells[column], maxName))
			if column == 0 && row.names != nil {
				return fmt.Sprintf("<details><summary>%s</summary>%s</details>", cell, prose(Clip(strings.Join(row.names, ", "), m.listed*maxText)))
			}
			if tableHeadings[column] == "Effect" && row.severity != "" {
				return severityMarks[row.severity] + "&nbsp;" + cell
			}
			return cell
		})
	}
	if shown < len(rows) {
		m.printf("\nAnd %s; the JSON report has them all.\n", Plural(len(rows)-shown, "more row"))
	}
}

func (m *markdownWriter) unjudged() {
	groups := m.unjudgedAlike()
	if len(groups) == 0 {
		return
	}
	m.printf("\n### ❔ Not judged\n\ncattleguard does not know what these do, so read them yourself.\n\n")
	capped(m, "", groups, 2*m.listed, func(changes []Change) {
		var places []string
		for _, change := range changes {
			places = append(places, m.place(Subject{Stack: change.Stack, Address: change.Address}))
		}
		named := 3
		if changes[0].OtherProvider {
			named = 2 * m.listed
		}
		m.printf("- %s: %s\n", firstFew(places, named, ", "), prose(Clip(changes[0].whatIsUnjudged(), maxName)))
	})
}

func text(value string) string { return prose(Clip(value, maxText)) }
func name(value string) string { return codeSpan(Clip(value, maxName)) }

func capped[T any](m *markdownWriter, indent string, items []T, most int, write func(T)) {
	for _, item := range items[:min(len(items), most)] {
		write(item)
	}
	if len(items) > most {
		m.printf("%s- and %d more\n", indent, len(items)-most)
	}
}

func (m *markdownWriter) folded(count int, summary string, write func()) {
	if count > 0 {
		m.printf("\n<details><summary>%s</summary>\n\n", summary)
		write()
		m.printf("\n</details>\n")
	}
}

func (m *markdownWriter) place(s Subject) string {
	parts := []string{text(s.name())}
	if s.Address != "" {
		parts[0] = name(s.Address)
	}
	if m.needsStack(s) {
		parts[0] += " in " + name(s.Stack)
	}
	if s.Location != nil {
		parts = append(parts, m.link(*s.Location))
	}
	return strings.Join(parts, " · ")
}

func (m *markdownWriter) link(l Location) string {
	if m.SourceURL == "" || strings.HasPrefix(l.File, "/") || len(l.File) > maxName {
		return name(l.String())
	}
	steps := strings.Split(l.File, "/")
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(url.QueryEscape(step), "+", "%20")
	}
	return fmt.Sprintf("[%s](%s/%s#L%d)", prose(l.String()), m.SourceURL, strings.Join(steps, "/"), l.Line)
}

func (m *markdownWriter) entries(findings []Finding) {
	for _, entry := range byCause(findings) {
		first := entry[0]
		m.printf("\n### %s %s · %s\n\n", severityMarks[first.Severity], prose(m.headingOf(entry)), name(first.Rule))
		if len(entry) == 1 {
			m.finding("", "", first)
		} else {
			list := func(findings []Finding) {
				for _, finding := range findings {
					m.finding("- ", "  ", finding)
				}
			}
			open := min(len(entry), openInAnEntry)
			list(entry[:open])
			m.folded(len(entry)-open, fmt.Sprintf("%d more", len(entry)-open), func() { list(entry[open:]) })
		}
		m.advice(entry)
	}
}

// headingOf says what an entry's first finding does, and to how many more the entry applies.
// A team's rule may give no summary, and then its title has to do.
func (r *Report) headingOf(entry []Finding) string {
	heading := capitalised(entry[0].Summary)
	if len(entry[0].Members) > 1 {
		heading = capitalised(entry[0].Heading())
	}
	if at := slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.ID == entry[0].Rule }); heading == "" && at >= 0 {
		heading = r.Rules[at].Title
	}
	switch heading = Clip(heading, maxName); {
	case slices.ContainsFunc(entry, func(f Finding) bool { return f.Summary != entry[0].Summary }):
		return fmt.Sprintf("%s, and %d more like it", heading, len(entry)-1)
	case len(entry) > 1:
		return fmt.Sprintf("%s (%d)", heading, len(entry))
	case len(entry[0].Members) > 1 && len(entry[0].Clusters) > 1 && entry[0].Summary != "":
		return fmt.Sprintf("%s (%s)", heading, Plural(len(entry[0].Clusters), "cluster"))
	}
	return heading
}

func (m *markdownWriter) advice(entry []Finding) {
	advice, accept := unseen(fixes(entry), m.printedFixes), waivers(entry)
	writeFixes := func(label string) {
		for _, fix := range advice {
			m.printf("\n%s%s\n", label, text(fix.prose))
			if len(fix.code) > 0 {
				m.printf("\n%s", codeBlock("", strings.Join(fix.code, "\n")))
			}
		}
	}
	writeWaiver := func() {
		m.WriteString(codeBlock("yaml", accept))
		if also := alsoAccepted(entry); also != "" {
			m.printf("\n%s\n", text(also))
		}
	}
	if waiverLeads(entry) {
		m.printf("\n**Intended?** Add this to `.cattleguard.yaml`:\n\n")
		writeWaiver()
		m.folded(len(advice), "Not intended? Keep it", func() { writeFixes("") })
		return
	}
	writeFixes("**Fix:** ")
	m.folded(len(accept), "Intended? Add this to <code>.cattleguard.yaml</code>", writeWaiver)
}

func (m *markdownWriter) finding(bullet, indent string, f Finding) {
	m.printf("%s%s<br>%s\n", bullet, text(f.Message), m.place(f.Subject)+f.others())
	capped(m, indent, f.facts(), 2*maxListed, func(evidence string) { m.printf("%s- %s\n", indent, text(evidence)) })
}

func (m *markdownWriter) waived(entries []Waived) {
	for _, w := range entries {
		m.printf("- %s<br>%s · %s<br>**Reason:** %s\n", text(w.Message), m.place(w.Subject), name(w.Rule), text(w.terms()))
	}
}

func (m *markdownWriter) unverified() {
	if len(m.Unverified) == 0 {
		return
	}
	m.printf("\n### ❔ Not checked\n\nThese could be unsafe; the check cannot tell.\n\n")
	capped(m, "", byReason(m.Unverified), m.listed, func(group [][]Unverified) {
		m.printf("- %s\n", text(why(group)))
		capped(m, "  ", group, m.listed, func(checks []Unverified) {
			m.printf("  - %s (%s)\n", m.place(checks[0].Subject), prose(Clip(ruleList(checks), maxName)))
		})
	})
	accept := Clip(waivers(nil, m.Unverified...), m.listed*maxText)
	m.folded(len(accept), "Acceptable unchecked? Add this to <code>.cattleguard.yaml</code>", func() { m.WriteString(codeBlock("yaml", accept)) })
}

func (m *markdownWriter) footer() {
	live := func(p Plan) string { return prose(Clip(p.Live.describe(m.Now), maxName)) }
	describe := func(p Plan) string {
		return fmt.Sprintf("%s: %s, planned %s. Live state: %s.", name(p.Stack), p.scope(), p.made(), live(p))
	}
	var last []string
	if len(m.Plans) == 1 {
		last = append(last, "Stack "+describe(m.Plans[0]))
	} else if len(m.Plans) > 1 {
		oldest := slices.MinFunc(m.Plans, func(a, b Plan) int { return a.PlannedAt.Compare(b.PlannedAt) })
		last = append(last, fmt.Sprintf("The oldest plan was made %s.", oldest.made()))
		if read, _ := partition(m.Plans, func(p Plan) bool { return !p.Live.ReadAt.IsZero() }); len(read) > 0 {
			last = append(last, "Oldest live state: "+live(slices.MinFunc(read, func(a, b Plan) int { return a.Live.ReadAt.Compare(b.Live.ReadAt) }))+".")
		}
		m.folded(len(m.Plans), Plural(len(m.Plans), "plan")+" checked", func() {
			capped(m, "", m.Plans, maxPlanRows*m.listed/maxListed, func(p Plan) { m.printf("- %s\n", describe(p)) })
		})
	}
	if m.Commit != "" {
		last = append(last, "Commit "+name(m.Commit[:min(len(m.Commit), 7)])+".")
	}
	if m.RunURL != "" {
		last = append(last, fmt.Sprintf("[View the run](%s)", m.RunURL))
	}
	if len(last) > 0 {
		m.printf("\n<sub>%s</sub>\n", strings.Join(last, " "))
	}
}
