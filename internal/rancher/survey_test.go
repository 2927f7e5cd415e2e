package rancher

import "testing"

func TestTheSurveyProbesEveryListThatRancherFilters(t *testing.T) {
	for _, lookup := range Catalogue {
		if (lookup.Probe != "" || lookup.Table) && len(lookup.surveyProbes()) == 0 {
			t.Errorf("cattleguard doctor would pass over %s; give its scope a stand-in in surveyScopes", lookup.Name)
		}
	}
}
