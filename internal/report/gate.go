package report

import (
	"cmp"
	"fmt"
	"slices"
)

// The exit codes.
const (
	ExitPass       = 0
	ExitFindings   = 1
	ExitIncomplete = 2
)

// Gate says what fails a run. An empty field leaves that part of a report as it is.
type Gate struct {
	FailOn     string
	Unverified string
	// Strict makes advisory checks, and rancher2 changes that are not judged, block.
	Strict bool
}

// The values that a Gate's fields take.
var (
	FailOnValues     = []string{"error", "warning", "never"}
	UnverifiedValues = []string{"fail", "warn"}
)

// Validate names a field that has no valid value.
func (g Gate) Validate() error {
	if g.FailOn != "" && !slices.Contains(FailOnValues, g.FailOn) {
		return fmt.Errorf("fail-on must be error, warning or never, not %q", g.FailOn)
	}
	if g.Unverified != "" && !slices.Contains(UnverifiedValues, g.Unverified) {
		return fmt.Errorf("unverified must be fail or warn, not %q", g.Unverified)
	}
	return nil
}

// Apply marks what blocks, and finishes the report.
func (g Gate) Apply(r *Report) {
	for i := range r.Findings {
		if finding := &r.Findings[i]; g.FailOn != "" {
			finding.Blocking = g.Stops(*finding)
		}
	}
	for i := range r.Unverified {
		if check := &r.Unverified[i]; check.Advisory {
			check.Blocking = check.Blocking || g.Strict
		} else if g.Unverified != "" {
			check.Blocking = g.Unverified == "fail"
		}
	}
	for i := range r.Changes {
		if change := &r.Changes[i]; g.Strict && !change.OtherProvider {
			change.Blocking = len(change.unclassed()) > 0
		}
	}
	r.Finish()
}

func (r *Report) blocked() bool {
	return slices.ContainsFunc(r.Findings, func(finding Finding) bool { return finding.Blocking })
}

func (r *Report) blockedByGap() bool {
	return slices.ContainsFunc(r.Unverified, func(check Unverified) bool { return check.Blocking }) ||
		slices.ContainsFunc(r.Changes, func(change Change) bool { return change.Blocking })
}

// Stops reports whether a finding fails the run. The fail-on of its clusters comes before the gate's.
func (g Gate) Stops(finding Finding) bool {
	return finding.AlwaysBlocks || Gate{FailOn: cmp.Or(finding.FailOn, g.FailOn)}.Blocks(finding.Severity)
}

// Blocks reports whether a finding of that severity would fail the run.
func (g Gate) Blocks(severity Severity) bool {
	return severity.rank() <= Severity(g.FailOn).rank()
}

// ExitCode is the process's.
func (r *Report) ExitCode() int {
	switch {
	case len(r.Errors) > 0:
		return ExitIncomplete
	case r.blocked():
		return ExitFindings
	case r.blockedByGap():
		return ExitIncomplete
	}
	return ExitPass
}
