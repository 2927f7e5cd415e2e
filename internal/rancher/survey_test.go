package rancher

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

func TestTheSurveyProbesEveryListThatRancherFilters(t *testing.T) {
	for _, lookup := range Catalogue {
		if (lookup.Probe != "" || lookup.Table) && len(lookup.surveyProbes()) == 0 {
			t.Errorf("cattleguard doctor would pass over %s; give its scope a stand-in in surveyScopes", lookup.Name)
		}
	}
}

func TestTheSurveyProbesAllThatTheRoleGrantsInACluster(t *testing.T) {
	text, err := os.ReadFile("../../deploy/rancher-role.yaml")
	template, _, _ := strings.Cut(string(text), "---\n")
	var role struct {
		Rules []struct{ APIGroups, Resources []string }
	}
	if err != nil || yaml.Unmarshal([]byte(template), &role) != nil || len(role.Rules) == 0 {
		t.Fatal("cannot read the role template", err)
	}
	rights := rightsIn("c-1", "shop")
	for _, rule := range role.Rules {
		for _, resource := range rule.Resources {
			path := regexp.MustCompile(`/(api|apis/` + rule.APIGroups[0] + `)/\w+/` + resource + `$`)
			if !slices.ContainsFunc(rights, func(right Right) bool { return path.MatchString(right.probe) }) {
				t.Errorf("cattleguard doctor would not notice a token that lacks %s; add it to surveyedLookups", resource)
			}
		}
	}
}
