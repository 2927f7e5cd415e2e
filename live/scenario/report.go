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
type Change struct {
	Address, Action string
	Unjudged        []string
	Objects         []struct{ Kind, Namespace, Name, Action string }
	// entry is all of its JSON.
	entry string
}

// UnmarshalJSON also keeps the entry as it was printed.
func (c *Change) UnmarshalJSON(entry []byte) error {
	type fields Change
	c.entry = string(entry)
	return json.Unmarshal(entry, (*fields)(c))
}

// actions gives what Helm is predicted to do to each object, by its name in an outcome.
func (c Change) actions() map[string]string {
	actions := map[string]string{}
	for _, object := range c.Objects {
		actions[outcome.ObjectName(object.Kind, object.Namespace, object.Name)] = object.Action
	}
	return actions
}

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
	deletes := func(c Change) bool { return c.Address == object && (c.Action == "delete" || c.Action == "replace") }
	return slices.ContainsFunc(r.Changes, deletes) || r.Predicts("destroys")
}

// change gives an address's entry in the account, which is empty if there is none.
func (r Report) change(address string) Change {
	if at := slices.IndexFunc(r.Changes, func(c Change) bool { return c.Address == address }); at >= 0 {
		return r.Changes[at]
	}
	return Change{}
}

// about gives the report with only the findings on one address.
func (r Report) about(address string) Report {
	r.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Address != address })
	return r
}

func (r Report) machines() (total outcome.Machines) {
	for _, cluster := range r.Clusters {
		total.Added += cluster.Machines.Added
		total.Removed += cluster.Machines.Removed
		total.Rebuilt += cluster.Machines.Rebuilt
	}
	return total
}
