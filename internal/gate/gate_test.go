package gate

import (
	"fmt"
	"testing"

	"github.com/cattleguard/cattleguard/internal/report"
)

func TestVerdictAndExitCode(t *testing.T) {
	finding := func(severity report.Severity) []report.Finding { return []report.Finding{{Severity: severity}} }
	check := func(advisory bool) []report.Unverified { return []report.Unverified{{Advisory: advisory}} }
	unjudged := func(unchecked ...string) []report.Change {
		return []report.Change{{Unjudged: []string{"values"}, Unchecked: unchecked}}
	}
	usual := Gate{FailOn: "error", Unverified: "fail"}
	for name, c := range map[string]struct {
		report report.Report
		gate   Gate
		want   string
	}{
		"a note":                 {report.Report{Findings: finding(report.Note)}, Gate{FailOn: "warning"}, "0 pass passed"},
		"a warning":              {report.Report{Findings: finding(report.Warning)}, usual, "0 pass passed with warnings"},
		"a warning that blocks":  {report.Report{Findings: finding(report.Warning)}, Gate{FailOn: "warning"}, "1 fail blocked"},
		"an error that does not": {report.Report{Findings: finding(report.Error)}, Gate{FailOn: "never"}, "0 fail would block"},
		"a check let through":    {report.Report{Unverified: check(false)}, Gate{Unverified: "warn"}, "0 incomplete not fully checked"},
		"a check that blocks":    {report.Report{Unverified: check(false)}, Gate{FailOn: "never", Unverified: "fail"}, "2 incomplete not fully checked"},
		"an advisory check":      {report.Report{Unverified: check(true)}, usual, "0 pass passed, with gaps"},
		"an error and a check":   {report.Report{Findings: finding(report.Error), Unverified: check(false)}, usual, "1 fail blocked, not fully checked"},
		"an error and a problem": {report.Report{Findings: finding(report.Error), Errors: []report.Problem{{}}}, usual, "2 fail blocked, could not check"},
		"not judged":             {report.Report{Changes: unjudged()}, usual, "0 pass passed, with gaps"},

		"strict, as report has it":  {report.Report{Unverified: check(false)}, Gate{Strict: true}, "2 incomplete not fully checked"},
		"strict beside warn":        {report.Report{Unverified: check(false)}, Gate{Strict: true, Unverified: "warn"}, "2 incomplete not fully checked"},
		"strict and advisory":       {report.Report{Unverified: check(true)}, Gate{Strict: true}, "2 incomplete not fully checked"},
		"strict and not judged":     {report.Report{Changes: unjudged()}, Gate{Strict: true}, "2 incomplete not fully checked"},
		"strict and a waived check": {report.Report{Changes: unjudged("values")}, Gate{Strict: true}, "0 pass passed, with gaps"},
	} {
		c.gate.Apply(&c.report)
		headline, _ := c.report.Headline()
		if got := fmt.Sprint(ExitCode(&c.report), " ", c.report.Verdict, " ", headline); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
