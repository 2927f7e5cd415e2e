package rule

import (
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Gap is a check that could not be made.
type Gap struct {
	Ref
	Code   string `json:"code"`
	Reason string `json:"reason"`
	// Lookup is the lookup at fault, if one is.
	Lookup string `json:"lookup"`
	// Advisory gaps are listed, and do not block.
	Advisory bool `json:"advisory"`
}

// IsSettledByError is true if, once the check has found an error, seeing more of the server cannot change its answer.
func (g Gap) IsSettledByError() bool {
	return g.Advisory || g.Code == string(rancher.Offline) || g.Code == string(rancher.Partial)
}

// Gaps finds the changes that a task could not check, from its triggers alone, so that no rule can
// forget to. A rule excuses a change from its lookups by listing it as decided.
func (t Task) Gaps(lists map[string]rancher.List, decided []Ref) []Gap {
	excused := make(map[Ref]bool, len(decided))
	for _, ref := range decided {
		excused[Ref{Plan: ref.Plan, Address: ref.Address}] = true
	}
	var gaps []Gap
	for _, m := range Reach([]Task{t}, lists)[0].matches {
		var found []Gap
		if gap, isUnreadable := m.unreadable(!t.Rule.IsBuiltIn()); isUnreadable {
			found = append(found, gap)
		}
		if !excused[Ref{Plan: m.plan, Address: m.change.Address}] {
			found = append(found, slices.DeleteFunc(m.missingState(lists), m.trigger.passesOver)...)
		}
		for i := range found {
			found[i].Ref, found[i].Advisory = RefOf(m.plan, m.change), found[i].Advisory || m.trigger.excuses(found[i])
		}
		// The first cause is enough, unless it would hide one that blocks.
		if len(found) > 0 {
			gaps = append(gaps, found[max(0, slices.IndexFunc(found, func(gap Gap) bool { return !gap.Advisory }))])
		}
	}
	return gaps
}

// excuses is true if a gap in the trigger's check is only advisory.
func (t Trigger) excuses(gap Gap) bool {
	if t.Advisory || !t.Later {
		return t.Advisory
	}
	lookup, _ := rancher.Find(gap.Lookup)
	switch rancher.Status(gap.Code) {
	case rancher.Forbidden, rancher.Partial:
		return lookup.Later || lookup.AdminOnly
	case rancher.NotOnServer:
		// A cluster to look inside may be missing. The changed object itself may not: that is a plan for another server.
		return lookup.Scope == rancher.PerCluster && gap.Lookup != t.Subject
	case rancher.Offline, rancher.NotInSnapshot, rancher.StaleSnapshot, rancher.Disconnected, "unknown", "sensitive":
		return true
	}
	return false
}

// unreadable counts marked values too for a rule that sees only their digests.
func (m match) unreadable(sealed bool) (Gap, bool) {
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
		for _, marked := range sortedKeys(m.change.Marked) {
			if sealed && plan.Overlap(marked, path) {
				return Gap{Code: "sensitive", Reason: marked + " is marked sensitive, so your own rules cannot read it"}, true
			}
		}
	}
	return Gap{}, false
}

func (m match) missingState(lists map[string]rancher.List) (gaps []Gap) {
	for _, name := range m.trigger.needed() {
		requests, scoped := m.requests(name)
		if !scoped {
			lookup, _ := rancher.Find(name)
			reason := "the " + string(lookup.Scope) + " that this check must look at is not known until apply"
			gaps = append(gaps, Gap{Code: "unknown", Reason: reason, Lookup: name})
		}
		for _, request := range requests {
			if gap, found := m.unusable(request, slices.Contains(m.trigger.Lookups, name), lists); found {
				gaps = append(gaps, gap)
			}
		}
	}
	for _, name := range m.trigger.NewFields {
		requests, _ := m.requests(name)
		if slices.ContainsFunc(requests, func(request rancher.Request) bool { return lists[request.Key()].Outdated }) {
			reason := "the snapshot is from an earlier release, which kept fewer fields of the list " + name + "; take a new one"
			gaps = append(gaps, Gap{Code: string(rancher.NotInSnapshot), Reason: reason, Lookup: name, Advisory: true})
		}
	}
	return gaps
}

func (m match) unusable(request rancher.Request, mustBeWhole bool, lists map[string]rancher.List) (Gap, bool) {
	t, name := m.trigger, request.Name
	list, fetched := lists[request.Key()]
	if !fetched {
		return Gap{Code: string(rancher.NotInSnapshot), Reason: "a list that this check needs was not read from Rancher", Lookup: name}, true
	}
	failed := Gap{Code: string(list.Status), Reason: list.Reason, Lookup: name}
	if list.Status != rancher.OK && (list.Status != rancher.Partial || mustBeWhole) {
		return failed, true
	}
	if name == t.Subject && m.change.Before != nil && list.Items[liveID(m.change, name)] == nil {
		if list.Status == rancher.Partial {
			return failed, true
		}
		const reason = "this server does not have the object; the plan may be for another server, or out of date"
		return Gap{Code: string(rancher.NotOnServer), Reason: reason, Lookup: name}, true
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
