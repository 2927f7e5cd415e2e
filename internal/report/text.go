package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"
)

const (
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	cyan   = "36"
	bold   = "1"
	dim    = "2"
	plain  = "0"
	// A report longer than a screen repeats its verdict at the end.
	screenLines = 40
)

var severityColors = map[Severity]string{Error: red, Warning: yellow, Note: cyan}

type textWriter struct {
	strings.Builder
	*Report
	Style
	// waiverLeads is true where all that blocks is probably meant. Its fixes then follow the waivers.
	waiverLeads  bool
	printedFixes map[string]bool
}

// Text is the report for a terminal: the verdict first, then the worst first.
func (r *Report) Text(style Style) string {
	t := &textWriter{Report: r, Style: style, printedFixes: map[string]bool{}}
	t.headline()
	for _, problem := range r.Errors {
		t.WriteString("\n" + t.paint(red, "could not check") + "\n")
		for line := range strings.Lines(problem.String()) {
			t.wrapped("  ", "    ", strings.TrimSuffix(line, "\n"))
		}
	}
	t.clusters()
	t.waived("waived by this pull request", true)
	entries := byCause(r.Findings)
	firstNote := slices.IndexFunc(entries, func(entry []Finding) bool { return entry[0].Severity == Note })
	if firstNote < 0 {
		firstNote = len(entries)
	}
	blocking := slices.Concat(slices.DeleteFunc(slices.Clone(entries), func(entry []Finding) bool { return waivers(entry) == "" })...)
	t.waiverLeads = waiverLeads(blocking)
	t.entries(entries[:firstNote])
	if t.waiverLeads {
		t.offerWaivers()
		t.fixes("\nIf it is not intended:\n", blocking)
	}
	t.unverified()
	t.unjudged()
	t.entries(entries[firstNote:])
	t.changes()
	t.waived("waived", false)
	if len(r.Notices) > 0 {
		t.WriteString("\n")
	}
	for _, notice := range r.Notices {
		t.wrapped(t.paint(cyan, "notice")+"  ", "  ", notice.Location.String()+": "+notice.Message)
	}
	if !t.waiverLeads {
		t.offerWaivers()
	}
	t.footer()
	if strings.Count(t.String(), "\n") > screenLines {
		t.WriteString("\n")
		t.headline()
	}
	return t.String()
}

func (t *textWriter) paint(color, text string) string {
	if !t.Color || text == "" {
		return Line(text)
	}
	return "\x1b[" + color + "m" + Line(text) + "\x1b[0m"
}

func (t *textWriter) wrapped(first, rest, text string) {
	text = Line(text)
	if width := min(t.Width, 120) - len(rest) - 2; width > 20 {
		text = Lines(wordwrap.WrapString(text, uint(width)))
	}
	t.WriteString(first + strings.ReplaceAll(text, "\n", "\n"+rest) + "\n")
}

func (t *textWriter) code(indent, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		t.WriteString(strings.TrimRight(indent+t.paint(cyan, line), " ") + "\n")
	}
}

func (t *textWriter) headline() {
	verdict, counts := t.Headline()
	color := map[Severity]string{Error: red, Warning: yellow, Note: green}[t.tone()]
	fmt.Fprintf(t, "cattleguard: %s: %s\n", t.paint(color, verdict), counts)
}

func (t *textWriter) place(s Subject) string {
	place := t.paint(bold, s.name())
	if s.Location != nil {
		place += "  " + t.paint(dim, s.Location.String())
	}
	if t.needsStack(s) {
		place += "  " + t.paint(dim, "in "+s.Stack)
	}
	return place
}

// clusters puts the last column on a line of its own, where the table would not fit the terminal.
func (t *textWriter) clusters() {
	rows := t.clusterRows()
	if len(rows) == 0 {
		return
	}
	columns := usedColumns(rows)
	columns = columns[:len(columns)-1]
	rows = append([]clusterRow{{cells: tableHeadings}}, rows...)
	widths, why := make([]int, len(tableHeadings)), len(tableHeadings)-1
	for _, row := range rows {
		for column, cell := range row.cells {
			widths[column] = max(widths[column], utf8.RuneCountInString(Line(cell)))
		}
	}
	total := widths[why]
	for _, column := range columns {
		total += widths[column] + 2
	}
	t.WriteString("\n")
	for i, row := range rows {
		color := cmp.Or(severityColors[row.severity], plain)
		if i == 0 {
			color = dim
		}
		var line strings.Builder
		for _, column := range columns {
			fmt.Fprintf(&line, "%-*s  ", widths[column], Line(row.cells[column]))
		}
		if t.Width == 0 || total <= t.Width {
			t.WriteString(t.paint(color, line.String()+row.cells[why]) + "\n")
		} else if t.WriteString(t.paint(color, strings.TrimSpace(line.String())) + "\n"); i > 0 {
			t.wrapped("  ", "  ", row.cells[why])
		}
		if row.names != nil {
			t.wrapped("  ", "  ", strings.Join(row.names, ", "))
		}
	}
}

func (t *textWriter) changes() {
	for i, group := range t.changeList() {
		if i == 0 {
			t.WriteString("\n" + t.paint(bold, "what changes") + "\n")
		}
		t.wrapped("  ", "      ", group.heading)
		for _, line := range group.lines {
			t.wrapped("    - ", "      ", line)
		}
		if len(group.effects) > 0 {
			t.wrapped("    ", "    ", strings.Join(group.effects, " "))
		}
	}
}

func (t *textWriter) unjudged() {
	for i, changes := range t.unjudgedAlike() {
		if i == 0 {
			t.wrapped("\n"+t.paint(yellow, "not judged")+"  ", "            ", "cattleguard does not know what these do, so read them yourself")
		}
		shown := changes
		// The list of changes names the rest, unless they are another provider's.
		if !changes[0].OtherProvider {
			shown = changes[:min(len(changes), openInAnEntry)]
		}
		for _, change := range shown {
			t.WriteString("  " + t.place(Subject{Stack: change.Stack, Address: change.Address}) + "\n")
		}
		if more := len(changes) - len(shown); more > 0 {
			fmt.Fprintf(t, "  and %d more\n", more)
		}
		t.wrapped("    ", "    ", changes[0].whatIsUnjudged())
	}
}

func (t *textWriter) entries(entries [][]Finding) {
	for _, entry := range entries {
		first := entry[0]
		fmt.Fprintf(t, "\n%s  %s\n", t.paint(severityColors[first.Severity], string(first.Severity)), t.paint(dim, first.Rule))
		for _, finding := range entry {
			t.WriteString("  " + t.place(finding.Subject) + finding.others() + "\n")
			t.wrapped("    ", "    ", finding.Message)
			for _, evidence := range finding.facts() {
				t.wrapped("    - ", "      ", evidence)
			}
		}
		if !t.waiverLeads || !waiverLeads(entry) {
			t.fixes("", entry)
		}
	}
}

func (t *textWriter) fixes(lead string, findings []Finding) {
	for i, fix := range unseen(fixes(findings), t.printedFixes) {
		if i == 0 {
			t.WriteString(lead)
		}
		t.wrapped("  "+t.paint(bold, "Fix:")+" ", "       ", fix.prose)
		for _, code := range fix.code {
			t.code("         ", code)
		}
	}
}

// offerWaivers prints them all in one block, so that one paste is enough.
func (t *textWriter) offerWaivers() {
	if accept := waivers(t.Findings, t.Unverified...); accept != "" {
		t.WriteString("\nIf this is intended, add to .cattleguard.yaml:\n")
		t.code("  ", accept)
	}
	if also := alsoAccepted(t.Findings); also != "" {
		t.wrapped("\n", "", also)
	}
}

func (t *textWriter) unverified() {
	for _, group := range byReason(t.Unverified) {
		t.wrapped("\n"+t.paint(yellow, "not checked")+"  ", "             ", why(group))
		for _, alike := range groupBy(group, ruleList) {
			shown := alike[:min(len(alike), openInAnEntry)]
			for _, checks := range shown {
				fmt.Fprintf(t, "  %s  (%s)\n", t.place(checks[0].Subject), Line(ruleList(checks)))
			}
			if more := len(alike) - len(shown); more > 0 {
				fmt.Fprintf(t, "  and %d more\n", more)
			}
		}
	}
}

func (t *textWriter) waived(label string, added bool) {
	for _, waived := range t.Waived {
		if waived.Added == added {
			fmt.Fprintf(t, "\n%s  %s\n  %s\n", t.paint(cyan, label), t.paint(dim, waived.Rule), t.place(waived.Subject))
			t.wrapped("    ", "    ", waived.Message)
			t.wrapped("  Reason: ", "          ", waived.terms())
		}
	}
}

func (t *textWriter) footer() {
	if len(t.Plans) == 0 {
		return
	}
	t.WriteString("\n")
	var sources []string
	for _, p := range t.Plans {
		t.WriteString(t.paint(dim, fmt.Sprintf("Checked %s (stack %s, planned %s): %s", p.File, p.Stack, p.made(), p.scope())) + "\n")
		sources = append(sources, p.Live.describe(t.Now))
	}
	for _, source := range distinct(sources) {
		t.WriteString(t.paint(dim, "Live state: "+source) + "\n")
	}
}
