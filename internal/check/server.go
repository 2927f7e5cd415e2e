package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/rancher"
)

// part is the changes of one plan that go to one server.
type part struct {
	input policy.Input
	tasks []policy.Task
}

// partsOf sets apart the changes whose provider names another server. Rules judge those with every
// lookup failed, so that this server's state can neither clear nor accuse them.
func (r *run) partsOf(s *stack) []part {
	if r.isForeign(s.plan.Hosts) {
		return []part{r.foreignPart(s, s.plan, s.plan.Hosts)}
	}
	ours, theirs := *s.plan, plan.Plan{ProviderVersion: s.plan.ProviderVersion, DeferredReads: s.plan.DeferredReads}
	ours.Changes = nil
	var hosts []string
	for _, change := range s.plan.Changes {
		if r.isForeign(change.Hosts) {
			theirs.Changes, hosts = append(theirs.Changes, change), append(hosts, change.Hosts...)
		} else {
			ours.Changes = append(ours.Changes, change)
		}
	}
	if len(theirs.Changes) == 0 {
		return []part{r.part(s, s.plan, s.tasks)}
	}
	slices.Sort(hosts)
	return []part{r.part(s, &ours, policy.Tasks(r.activeRules(s), &ours)), r.foreignPart(s, &theirs, slices.Compact(hosts))}
}

func (r *run) isForeign(hosts []string) bool {
	return r.state.Mode != rancher.ModeOffline && len(hosts) > 0 &&
		!slices.Contains(hosts, plan.Host(r.state.URL)) && !slices.Contains(hosts, plan.Host(r.state.Setting("server-url")))
}

func (r *run) part(s *stack, p *plan.Plan, tasks []policy.Task) part {
	live := map[string]rancher.List{}
	for _, request := range policy.Requests(tasks) {
		live[request.Key()] = r.state.Lists[request.Key()]
	}
	server := policy.Server{Mode: r.state.Mode, Version: r.state.Setting("server-version")}
	return part{policy.Input{Stack: s.name, Plan: p, Server: server, Live: live}, tasks}
}

func (r *run) foreignPart(s *stack, p *plan.Plan, hosts []string) part {
	failed := rancher.List{
		Status: rancher.OtherServer,
		Reason: fmt.Sprintf("the plan is for %s, but this run checks %s; check it against its own server", strings.Join(hosts, " and "), plan.Host(r.state.URL)),
	}
	// Without the server's own name for itself, the real trouble is why that is missing.
	if settings := r.state.Lists[rancher.Settings]; settings.Status != rancher.OK && settings.Status != "" {
		failed = rancher.List{Status: settings.Status, Reason: settings.Reason}
	}
	foreign := r.part(s, p, policy.Tasks(r.activeRules(s), p))
	foreign.input.Server.Mismatch = failed.Reason
	for key := range foreign.input.Live {
		foreign.input.Live[key] = failed
	}
	return foreign
}
