package rule

import (
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

func TestWhatMayBeAdvisory(t *testing.T) {
	// The first role has no git_repos, and has users.
	lookups := []string{"git_repos", "users"}
	later, refusal, plain := Trigger{Later: true}, Trigger{Advisory: true}, Trigger{}
	for name, c := range map[string]struct {
		trigger         Trigger
		gitRepos, users rancher.Status
		advisory        bool
	}{
		"a refusal, whatever the cause":  {refusal, rancher.ServerError, rancher.OK, true},
		"a check of the first release":   {plain, rancher.NotInSnapshot, rancher.OK, false},
		"an older role":                  {later, rancher.Forbidden, rancher.OK, true},
		"an older snapshot":              {later, rancher.NotInSnapshot, rancher.NotInSnapshot, true},
		"a cluster that is not there":    {later, rancher.Disconnected, rancher.OK, true},
		"a token with no shipped role":   {later, rancher.OK, rancher.Partial, false},
		"a server that fails":            {later, rancher.ServerError, rancher.OK, false},
		"a server that is late":          {later, rancher.Timeout, rancher.OK, false},
		"a list that is cut short":       {later, rancher.BadResponse, rancher.OK, false},
		"a token that has expired":       {later, rancher.Unauthorized, rancher.OK, false},
		"a failure behind an older role": {later, rancher.Forbidden, rancher.ServerError, false},
	} {
		c.trigger.Types, c.trigger.Lookups = []string{"t"}, lookups
		deletion := &plan.Plan{Changes: []*plan.Change{{Address: "t.a", Type: "t", Action: plan.Delete}}}
		task := Tasks([]*Rule{{Details: Details{Triggers: []Trigger{c.trigger}}}}, []*plan.Plan{deletion}, nil)[0]
		gaps := task.Gaps(map[string]rancher.List{"git_repos": {Status: c.gitRepos}, "users": {Status: c.users}}, nil)
		if len(gaps) != 1 || gaps[0].Advisory != c.advisory {
			t.Errorf("%s: got %+v, want one gap with advisory %t", name, gaps, c.advisory)
		}
	}
}

func TestWhatTheServerLacks(t *testing.T) {
	for name, c := range map[string]struct {
		trigger  Trigger
		lookup   string
		advisory bool
	}{
		"the cluster that a later check looks inside":    {Trigger{Later: true}, "volumes", true},
		"the cluster that an earlier check looks inside": {Trigger{}, "apps", false},
		"the changed object, inside a cluster":           {Trigger{Later: true, Subject: "apps"}, "apps", false},
		"the changed cluster":                            {Trigger{Later: true, Subject: "clusters"}, "clusters", false},
	} {
		if got := c.trigger.excuses(Gap{Code: string(rancher.NotOnServer), Lookup: c.lookup}); got != c.advisory {
			t.Errorf("%s: advisory is %t, want %t", name, got, c.advisory)
		}
	}
}
