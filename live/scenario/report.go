package scenario

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// Report is the part of the checker's JSON that an apply can bear out. It is declared
// here, as a user's script would, so that a change to the released format shows.
type Report struct {
	Verdict    string
	Findings   []Finding
	Unverified []struct {
		Rule, Reason string
		Blocking     bool
	}
	Errors   []struct{ Message string }
	Changes  []Change
	Clusters []struct{ Machines outcome.Machines }
}

// Finding is one of a report's findings.
type Finding struct {
	Rule, Severity, Address, Effect, Message, Fix string
	Evidence                                      []string
}

// Change is an entry of a report's account.
type Change struct{ Address, Action string }

// ParseReport reads the output of `cattleguard check --format json`.
func ParseReport(printed []byte) (report Report, err error) {
	if err := json.Unmarshal(printed, &report); err != nil || report.Verdict == "" {
		return report, fmt.Errorf("the checker printed no report: %.300s", printed)
	}
	return report, nil
}

// Predicts is true if any finding has that effect.
func (r Report) Predicts(effect string) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Effect == effect })
}

func (f Finding) String() string {
	return fmt.Sprintf("%s %s on %s: %s", f.Severity, f.Rule, f.Address, f.Message)
}

// foreseesLoss is true if the object is deleted in the account, or may be among what a finding says goes with another.
func (r Report) foreseesLoss(object string) bool {
	return slices.Contains(r.Changes, Change{object, "delete"}) || slices.Contains(r.Changes, Change{object, "replace"}) || r.Predicts("destroys")
}

func (r Report) machines() (total outcome.Machines) {
	for _, cluster := range r.Clusters {
		total.Added += cluster.Machines.Added
		total.Removed += cluster.Machines.Removed
		total.Rebuilt += cluster.Machines.Rebuilt
	}
	return total
}
