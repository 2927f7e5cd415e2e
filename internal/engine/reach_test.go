package engine

import (
	"slices"
	"testing"

	"github.com/cattleguard/cattleguard/internal/rule"
)

// A case's reach names the clusters that its findings carry, or is "everywhere".
func TestAccessFindingsCarryTheirClusters(t *testing.T) {
	eachRule(t, func(t *testing.T, r *rule.Rule) {
		var cases map[string]struct {
			regoCase
			Reach []string `json:"reach"`
		}
		evaluateRego(t, `data.cattleguard.rules["`+r.ID+`_test"].cases`, &cases)
		for name, c := range cases {
			if c.Reach == nil && r.Family != "access" {
				continue
			}
			for _, finding := range c.run(t, r, nil).Findings {
				got := reachOf(finding)
				if c.Reach == nil && len(got) == 0 {
					t.Errorf("%s: a finding about access must say where access changes", name)
				}
				if c.Reach != nil && !slices.Equal(got, c.Reach) {
					t.Errorf("%s: reaches %v, want %v", name, got, c.Reach)
				}
			}
		}
	})
}

func reachOf(finding Finding) (names []string) {
	if finding.Everywhere {
		names = append(names, "everywhere")
	}
	for _, cluster := range finding.Clusters {
		names = append(names, cluster.Name)
	}
	slices.Sort(names)
	return names
}
