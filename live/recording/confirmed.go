package recording

import (
	"slices"

	"github.com/cattleguard/cattleguard/live/scenario"
)

// Evidence is what the recorded applies show. Each map gives the names of scenarios, sorted, by rule id.
type Evidence struct {
	// Confirmed has those in which the apply did what the rule's finding said.
	Confirmed map[string][]string
	// Accepted has those in which Rancher took the change, but its harm needs machines to be seen.
	Accepted map[string][]string
	// Pasted has those in which the rule's fix was pasted, planned, checked and applied.
	Pasted map[string][]string
	// Versions has each combination that a recording was made with.
	Versions []Versions
}

// Confirmations reads the recordings and scenarios of the repository at root.
func Confirmations(root string) (Evidence, error) {
	evidence := Evidence{Confirmed: map[string][]string{}, Accepted: map[string][]string{}, Pasted: map[string][]string{}}
	recordings, err := loadAbridged(root)
	if err != nil {
		return evidence, err
	}
	for _, r := range recordings {
		s, err := scenario.Load(root, r.Scenario, r.RunName)
		if err != nil {
			return evidence, err
		}
		if slices.Contains(s.Variants(), r.Variant) {
			evidence.add(s, r)
		}
	}
	return evidence, nil
}

func (e *Evidence) add(s scenario.Scenario, r Recording) {
	e.Versions = appendNew(e.Versions, r.Versions)
	if r.Variant == scenario.Fixed {
		e.Pasted[s.Fix.Rule] = appendNew(e.Pasted[s.Fix.Rule], s.Name)
		return
	}
	for _, finding := range s.Findings {
		byRule := e.Confirmed
		if finding.Unseen != "" {
			byRule = e.Accepted
		}
		byRule[finding.Rule] = appendNew(byRule[finding.Rule], s.Name)
	}
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
