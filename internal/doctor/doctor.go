// Package doctor turns a survey of a server into advice: whether the token works, and which checks its role cannot make.
package doctor

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mitchellh/go-wordwrap"

	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// grade says how one part of the set-up stands.
type grade int

// The grades, best first.
const (
	ok grade = iota
	note
	toFix
	failed
)

var grades = [...]struct {
	label, headline string
	exitCode        int
}{
	ok:     {"ok", "ready", gate.ExitPass},
	note:   {"note", "ready", gate.ExitPass},
	toFix:  {"fix", "the token works, but there is something to fix", gate.ExitFindings},
	failed: {"failed", "the test could not be finished", gate.ExitIncomplete},
}

// remark is what the doctor says about one part of the set-up.
type remark struct {
	grade   grade
	message string
	details []string
	// fix says what to do, and command is something to type for it.
	fix, command string
}

// Diagnosis is all that the doctor has to say.
type Diagnosis struct{ remarks []remark }

// Diagnose judges a survey. A token that expires in less than renewWithin is something to fix.
func Diagnose(survey *rancher.Survey, rules []*rule.Rule, now time.Time, renewWithin time.Duration) Diagnosis {
	return Diagnosis{slices.Concat(
		[]remark{aboutServer(survey), aboutToken(survey.Token, now, renewWithin)},
		aboutRole(survey, rules), aboutUntested(survey),
	)}
}

// Unusable is the diagnosis of a server that could not be surveyed.
func Unusable(cause error) Diagnosis {
	return Diagnosis{[]remark{{grade: failed, message: "Rancher cannot be read: " + cause.Error() + "."}}}
}

func aboutServer(survey *rancher.Survey) remark {
	return remark{message: strings.TrimSpace(survey.URL+" answers as Rancher "+survey.Version) + "."}
}

func (d Diagnosis) worst() (worst grade) {
	for _, each := range d.remarks {
		worst = max(worst, each.grade)
	}
	return worst
}

// ExitCode is 0 if all is well, 1 if there is something to fix, and 2 if the server failed or refused the token.
func (d Diagnosis) ExitCode() int { return grades[d.worst()].exitCode }

// Text gives a paragraph for each remark, and the verdict last.
func (d Diagnosis) Text() string {
	const indent, width = "        ", 100
	var out strings.Builder
	write := func(first, rest, text string) {
		wrapped := wordwrap.WrapString(report.Line(text), uint(width-len(rest)))
		out.WriteString(first + strings.ReplaceAll(wrapped, "\n", "\n"+rest) + "\n")
	}
	for _, each := range d.remarks {
		write(fmt.Sprintf("%-*s", len(indent), grades[each.grade].label), indent, each.message)
		for _, detail := range each.details {
			write(indent+"- ", indent+"  ", detail)
		}
		if each.fix != "" {
			write(indent+"Fix: ", indent+"     ", each.fix)
		}
		if each.command != "" {
			out.WriteString(indent + "       " + each.command + "\n")
		}
	}
	return out.String() + "\ncattleguard: " + grades[d.worst()].headline + "\n"
}
