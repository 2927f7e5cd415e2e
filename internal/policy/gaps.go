package policy

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Gap is a check that could not be made.
type Gap struct {
	Address string `json:"address"`
	Code    string `json:"code"`
	Reason  string `json:"reason"`
	// Lookup is the lookup at fault, if one is.
	Lookup string `json:"lookup"`
}

// gaps finds the changes that a task could not check, from its triggers alone, so that no rule can
// forget to. A rule excuses a change from its lookups by listing it as decided.
func (t Task) gaps(lists map[string]rancher.List, decided []string) []Gap {
	excused := make(map[string]bool, len(decided))
	for _, address := range decided {
		excused[address] = true
	}
	var gaps []Gap
	for _, m := range t.matches {
		gap, found := m.unreadable()
		if !found && !excused[m.change.Address] {
			gap, found = m.missingState(lists)
		}
		if found {
			gap.Address = m.change.Address
			gaps = append(gaps, gap)
		}
	}
	return gaps
}

func (m match) unreadable() (Gap, bool) {
	reads := m.trigger.Reads
	if reads == nil {
		reads = m.trigger.Changed
	}
	for _, path := range reads {
		switch opaque := opaqueAt(m.change, path); m.change.Opaque[opaque] {
		case "unknown":
			return Gap{Code: "unknown", Reason: opaque + " is not known until apply; apply what it depends on first, with -target"}, true
		case "sensitive":
			return Gap{Code: "sensitive", Reason: opaque + " changes and is marked sensitive, so rules cannot read it"}, true
		}
	}
	return Gap{}, false
}

func (m match) missingState(lists map[string]rancher.List) (Gap, bool) {
	t := m.trigger
	for _, name := range slices.Concat([]string{t.Subject}, t.Lookups, t.LookupsByID) {
		if name == "" {
			continue
		}
		request, scoped := requestFor(name, m.change)
		if !scoped {
			return Gap{Code: "unknown", Reason: "where the object lives is not known until apply", Lookup: name}, true
		}
		list, fetched := lists[request.Key()]
		if !fetched {
			return Gap{Code: string(rancher.NotInSnapshot), Reason: "the lookup was not made", Lookup: name}, true
		}
		failed := Gap{Code: string(list.Status), Reason: list.Reason, Lookup: name}
		if list.Status != rancher.OK && (list.Status != rancher.Partial || slices.Contains(t.Lookups, name)) {
			return failed, true
		}
		if name == t.Subject && m.change.Before != nil && list.Items[liveID(m.change, name)] == nil {
			if list.Status == rancher.Partial {
				return failed, true
			}
			const reason = "this server does not have the object; the plan may be for another server, or out of date"
			return Gap{Code: string(rancher.NotOnServer), Reason: reason, Lookup: name}, true
		}
	}
	return Gap{}, false
}

// liveID is the id under which Rancher lists a change's object. For objects inside a cluster the
// provider puts the cluster's id in front.
func liveID(change *plan.Change, lookupName string) string {
	if lookup, _ := rancher.Find(lookupName); lookup.Scope == rancher.PerCluster {
		return strings.TrimPrefix(change.ID, change.Cluster+".")
	}
	return change.ID
}
