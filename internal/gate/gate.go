// Package gate decides what blocks: severities, waivers, the baseline and the exit code.
package gate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/report"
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
	// Strict makes every unverified check, and rancher2 changes that are not judged, block.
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

// WithDefaults fills in the fields that a check leaves empty. Offline, nobody expects the checks that need a server.
func (g Gate) WithDefaults(offline bool) Gate {
	if offline {
		g.Unverified = cmp.Or(g.Unverified, "warn")
	}
	return Gate{FailOn: cmp.Or(g.FailOn, "error"), Unverified: cmp.Or(g.Unverified, "fail"), Strict: g.Strict}
}

// Apply marks what blocks, and finishes the report.
func (g Gate) Apply(r *report.Report) {
	for i := range r.Findings {
		if finding := &r.Findings[i]; g.FailOn != "" {
			finding.Blocking = g.stops(*finding)
		}
	}
	for i := range r.Unverified {
		if check := &r.Unverified[i]; g.Strict || g.Unverified != "" && !check.Advisory {
			check.Blocking = g.stopsCheck(*check)
		}
	}
	for i := range r.Changes {
		if change := &r.Changes[i]; g.Strict && !change.OtherProvider {
			change.Blocking = len(change.Unclassed()) > 0
		}
	}
	r.Finish()
}

// stops reports whether a finding fails the run. The fail-on of its clusters comes before the gate's.
func (g Gate) stops(finding report.Finding) bool {
	return finding.AlwaysBlocks || blocks(cmp.Or(finding.FailOn, g.FailOn), finding.Severity)
}

func (g Gate) stopsCheck(check report.Unverified) bool {
	return g.Strict || g.Unverified == "fail" && !check.Advisory
}

func blocks(failOn string, severity report.Severity) bool {
	return slices.Index(report.Severities, severity) <= slices.Index(report.Severities, report.Severity(failOn))
}

// ExitCode is the process's.
func ExitCode(r *report.Report) int {
	switch {
	case len(r.Errors) > 0:
		return ExitIncomplete
	case r.Blocked():
		return ExitFindings
	case r.BlockedByGap():
		return ExitIncomplete
	}
	return ExitPass
}
