package stack

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// Group is the changes of a run that go to one server, and so make up one world.
type Group struct {
	// Stacks have only this server's changes in their plans.
	Stacks []*Stack
	// Foreign stands in for every lookup if the run does not check this server, whose state can then
	// neither clear nor accuse the changes.
	Foreign *rancher.List
}

// List gives one lookup of the group's server.
func (g *Group) List(state *rancher.State, key string) rancher.List {
	if g.Foreign != nil {
		return *g.Foreign
	}
	return state.Lists[key]
}

// ByServer sorts the stacks' changes by the server that their provider blocks name.
func ByServer(stacks []*Stack, state *rancher.State) []*Group {
	var groups []*Group
	byHosts := map[string]*Group{}
	shared := onlyHosts(stacks)
	for _, s := range stacks {
		for _, part := range split(s, state) {
			// Offline, a stack of other providers' resources belongs with the clusters, which may be made of them.
			if state.Mode == rancher.ModeOffline && !namesRancher(s) {
				part.hosts = shared
			}
			if byHosts[part.hosts] == nil {
				byHosts[part.hosts] = &Group{Foreign: foreignList(part.hosts, state)}
				groups = append(groups, byHosts[part.hosts])
			}
			byHosts[part.hosts].Stacks = append(byHosts[part.hosts].Stacks, part.Stack)
		}
	}
	return groups
}

func namesRancher(s *Stack) bool {
	return len(s.Plan.Hosts) > 0 || slices.ContainsFunc(s.Plan.Changes, (*plan.Change).IsRancher)
}

// onlyHosts gives the hosts that all the stacks with a Rancher agree on, or "".
func onlyHosts(stacks []*Stack) string {
	var all []string
	for _, s := range stacks {
		if namesRancher(s) {
			all = append(all, strings.Join(s.Plan.Hosts, " and "))
		}
	}
	if all = slices.Compact(all); len(all) == 1 {
		return all[0]
	}
	return ""
}

// part has no hosts if it goes to the server that the run checks.
type part struct {
	*Stack
	hosts string
}

func split(s *Stack, state *rancher.State) []part {
	if state.Mode == rancher.ModeOffline || isForeign(s.Plan.Hosts, state) {
		return []part{{s, strings.Join(s.Plan.Hosts, " and ")}}
	}
	ours, theirs := *s.Plan, plan.Plan{
		TerraformVersion: s.Plan.TerraformVersion, OpenTofu: s.Plan.OpenTofu, ProviderVersion: s.Plan.ProviderVersion, DeferredReads: s.Plan.DeferredReads,
	}
	ours.Changes = nil
	var hosts []string
	for _, change := range s.Plan.Changes {
		if isForeign(change.Hosts, state) {
			theirs.Changes, hosts = append(theirs.Changes, change), append(hosts, change.Hosts...)
		} else {
			ours.Changes = append(ours.Changes, change)
		}
	}
	if len(theirs.Changes) == 0 {
		return []part{{s, ""}}
	}
	slices.Sort(hosts)
	return []part{{s.with(&ours), ""}, {s.with(&theirs), strings.Join(slices.Compact(hosts), " and ")}}
}

func (s Stack) with(p *plan.Plan) *Stack {
	s.Plan = p
	return &s
}

func isForeign(hosts []string, state *rancher.State) bool {
	return len(hosts) > 0 && !slices.Contains(hosts, plan.Host(state.URL)) && !slices.Contains(hosts, plan.Host(state.Setting("server-url")))
}

func foreignList(hosts string, state *rancher.State) *rancher.List {
	if hosts == "" || state.Mode == rancher.ModeOffline {
		return nil
	}
	// Without the server's own name for itself, the real trouble is why that is missing.
	if settings := state.Lists[rancher.Settings]; settings.Status != rancher.OK && settings.Status != "" {
		return &rancher.List{Status: settings.Status, Reason: settings.Reason}
	}
	return &rancher.List{
		Status: rancher.OtherServer,
		Reason: fmt.Sprintf("the plan is for %s, but this run checks %s; check it against its own server", hosts, plan.Host(state.URL)),
	}
}
