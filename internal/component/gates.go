package component

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

const gatesFlag = "feature-gates"

// inspectGates takes the items of all a list's feature-gates flags. The last one for each gate counts.
func (r *review) inspectGates(table Table, items []string) {
	if len(items) == 0 {
		return
	}
	set := r.gatesSet(items)
	// The gates are then those of another version.
	if r.gives("emulated-version") || r.gives("min-compatibility-version") {
		r.doubt(gatesFlag)
		return
	}
	faultsSoFar := len(r.faults)
	for _, name := range slices.Sorted(maps.Keys(set)) {
		switch gate, isKnown := table.find(name, r.TableMinor()); {
		case !isKnown:
			r.add(r.unknown(table, gatesFlag, name))
		case gate.Kind == Partial:
			r.doubt(gatesFlag)
		case gate.Kind == Locked && gate.Value != strconv.FormatBool(set[name]):
			r.add(Fault{Kind: LockedGate, Flag: gatesFlag, Subject: name, Other: gate.Value})
		}
	}
	if len(r.faults) == faultsSoFar && !slices.Contains(r.doubtful, gatesFlag) {
		r.inspectNeeds(set)
	}
}

func (r *review) gatesSet(items []string) map[string]bool {
	flag, _ := Table(r.Component).find(gatesFlag, r.TableMinor())
	set, prefixed := map[string]bool{}, 0
	for _, item := range items {
		name, isOn, _ := parseSwitch(item)
		if bare, hasPrefix := strings.CutPrefix(name, "kube:"); hasPrefix && flag.Kind == "prefixed-gates" {
			name = strings.TrimSpace(bare)
			prefixed++
		}
		set[name] = isOn
	}
	if prefixed > 0 && prefixed < len(items) {
		r.add(Fault{Kind: MixedPrefixes, Flag: gatesFlag})
	}
	return set
}

var gateOfAll = map[string]string{Alpha: "AllAlpha", Beta: "AllBeta"}

func (r *review) inspectNeeds(set map[string]bool) {
	isOn := func(name string) bool {
		gate, _ := Gates.find(name, r.TableMinor())
		for _, decider := range []string{name, gateOfAll[gate.Kind]} {
			if on, isSet := set[decider]; isSet {
				return on
			}
		}
		return gate.Value == "true"
	}
	for _, gate := range GateNeeds.entries(r.TableMinor()) {
		for _, needed := range commaItems(gate.Value) {
			switch {
			case !isOn(gate.Name) || isOn(needed):
			case r.Release.K3s:
				// Its components share one set of gates, so another list may meet the need.
				r.doubt(gatesFlag)
			default:
				r.add(Fault{Kind: UnmetNeed, Flag: gatesFlag, Subject: gate.Name, Other: needed})
			}
		}
	}
}
