package report

import (
	"slices"
	"strings"
)

// fixes gives an entry's distinct advice, each piece with everything to type for it.
func fixes(entry []Finding) (advice []fix) {
	for _, finding := range entry {
		prose, code, _ := strings.Cut(finding.Fix, "\n\n")
		at := slices.IndexFunc(advice, func(f fix) bool { return f.prose == prose })
		if at < 0 && prose != "" && len(advice) < maxAdvice {
			at, advice = len(advice), append(advice, fix{prose: prose})
		}
		if at >= 0 && code != "" {
			advice[at].code = append(advice[at].code, pieces(code)...)
		}
	}
	for i := range advice {
		advice[i].code = distinct(advice[i].code)
	}
	return advice
}

// pieces splits code into its blocks or commands, since findings that go together repeat one another's.
func pieces(code string) []string {
	if strings.HasPrefix(code, "terraform state rm") && !strings.Contains(code, "terraform import") {
		return strings.Split(code, "\n")
	}
	return strings.Split(strings.ReplaceAll(code, "\n}\n", "\n}\x00"), "\x00")
}

// Beyond this, an entry's advice differs only in names.
const maxAdvice = 3

type fix struct {
	prose string
	code  []string
}

// JoinFixes gives the first finding's advice, with everything to type for all of them.
func JoinFixes(findings []Finding) string {
	prose, _, _ := strings.Cut(findings[0].Fix, "\n\n")
	var code []string
	for _, finding := range findings {
		if _, own, hasCode := strings.Cut(finding.Fix, "\n\n"); hasCode {
			code = append(code, pieces(own)...)
		}
	}
	return strings.TrimSpace(prose + "\n\n" + strings.Join(distinct(code), "\n"))
}

// unseen drops the advice that a report has printed already, and notes the rest as printed.
func unseen(advice []fix, printed map[string]bool) []fix {
	return slices.DeleteFunc(advice, func(f fix) bool {
		key := f.prose + "\n" + strings.Join(f.code, "\n")
		repeated := printed[key]
		printed[key] = true
		return repeated
	})
}

// waivers joins the waivers of what blocks into one piece of configuration.
func waivers(findings []Finding, checks ...Unverified) string {
	const header = "waivers:\n"
	var items []string
	for _, finding := range findings {
		if finding.Blocking && finding.Waiver != "" {
			items = append(items, strings.TrimPrefix(finding.Waiver, header))
		}
	}
	for _, check := range checks {
		if check.Blocking && check.Waiver != "" {
			items = append(items, strings.TrimPrefix(check.Waiver, header))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return strings.TrimSpace(header + strings.Join(distinct(items), ""))
}

// alsoAccepted says what the findings' waivers accept that the report does not show, or is empty.
func alsoAccepted(findings []Finding) string {
	var covered []string
	for _, finding := range findings {
		if finding.Blocking && finding.Waiver != "" {
			covered = append(covered, finding.Covers...)
		}
	}
	if len(covered) == 0 {
		return ""
	}
	return "The waiver also accepts these findings, which follow from the same change: " + firstFew(distinct(covered), maxListed, "; ") + "."
}

// waiverLeads is true for an entry that offers a waiver, and is probably what its author meant.
func waiverLeads(entry []Finding) bool {
	return waivers(entry) != "" && !slices.ContainsFunc(entry, func(f Finding) bool { return !f.Deliberate })
}
