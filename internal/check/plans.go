package check

import (
	"context"
	"fmt"
	"time"

	"github.com/cattleguard/cattleguard/internal/account"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/present"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// checkPlans also returns the gate with its defaults, which depend on whether there is live state.
func checkPlans(ctx context.Context, options Options) (*report.Report, gate.Gate) {
	run := prepare(ctx, options, false)
	result := &report.Report{Errors: run.problems, Notices: run.notices}
	g := options.Gate.WithDefaults(run.state == nil || run.state.Mode == rancher.ModeOffline)
	if run.engine != nil {
		result.Merge(run.judge(ctx, g, options))
	}
	// These quote the configuration, which may repeat a secret.
	for i := range result.Notices {
		result.Notices[i].Message = run.vault.Display(result.Notices[i].Message)
	}
	for i := range result.Waived {
		result.Waived[i].Reason = run.vault.Display(result.Waived[i].Reason)
	}
	if options.Checkout != nil {
		checkout := options.Checkout(result.Plans)
		for i := range result.Plans {
			result.Plans[i].Commit = checkout.Commit
		}
		result.Merge(&report.Report{Unplanned: checkout.Unplanned, Notices: checkout.Notices})
	}
	return result, g
}

// judge takes each server's stacks from the rules' answers to their part of the report.
func (p prepared) judge(ctx context.Context, g gate.Gate, options Options) *report.Report {
	result := &report.Report{}
	var used []*config.Waiver
	var fleets []gate.Fleet
	for _, group := range stack.ByServer(p.stacks, p.state) {
		results := p.evaluate(ctx, group, options)
		facts := engine.AccountOf(results)
		entries := account.OfPlans(stack.Plans(group.Stacks), engine.Answers(results, p.tasksOff(group.Stacks)), facts.Overrides, p.tables)

		show, fleet := present.New(group.Stacks, p.vault), gate.NewFleet(group.Stacks, group.List(p.state, rancher.Clusters))
		decision := g.Decide(show.Findings(results, facts), show.Gaps(results), fleet, options.Now)
		result.Merge(&report.Report{
			Changes: show.Changes(entries, facts, p.releases), Clusters: show.Clusters(account.Clusters(facts, entries, decision.Hits)),
			Findings: decision.Findings, Unverified: decision.Unverified, Waived: decision.Waived, Notices: decision.Notices,
			Errors: show.Failures(results), Rules: mentioned(results),
		})
		used, fleets = append(used, decision.Used...), append(fleets, fleet)
	}
	show := present.New(p.stacks, p.vault)
	for _, s := range p.stacks {
		result.Plans = append(result.Plans, show.Plan(s, p.tasksFor(s), p.state))
	}
	result.Notices = append(result.Notices, gate.ReviewSettings(p.stacks, used, fleets, options.Now)...)
	return result
}

func mentioned(results []engine.Result) (rules []report.Rule) {
	for _, result := range results {
		if r := result.Task.Rule; len(result.Findings)+len(result.Gaps) > 0 {
			rules = append(rules, report.Rule{ID: r.ID, Title: r.Title, Description: r.Description})
		}
	}
	return rules
}

func (p prepared) evaluate(ctx context.Context, group *stack.Group, options Options) []engine.Result {
	limit := options.PolicyTimeout * time.Duration(weight(group.Stacks))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("not done after %s; raise --policy-timeout if the plan is just large", limit))
	defer cancel()
	tasks := p.tasksOn(group)
	return p.engine.Evaluate(ctx, tasks, p.worldOf(group, tasks), p.vault, options.Now)
}

// weight counts a very large plan as several, so that only a rule that runs away meets the deadline.
func weight(stacks []*stack.Stack) (plans int) {
	const changesPerPlan = 5000
	for _, p := range stack.Plans(stacks) {
		plans += 1 + len(p.Changes)/changesPerPlan
	}
	return plans
}

func (p prepared) worldOf(group *stack.Group, tasks []rule.Task) *engine.World {
	world := &engine.World{
		Plans: stack.Plans(group.Stacks), Live: p.state.Lists, Releases: engine.ReleasesOf(stack.Plans(group.Stacks), p.releases),
		Server: engine.Server{Mode: p.state.Mode, Version: p.state.Setting("server-version")},
	}
	for _, s := range group.Stacks {
		world.Stacks = append(world.Stacks, s.Name)
	}
	if group.Foreign != nil {
		world.Server.Mismatch, world.Live = group.Foreign.Reason, map[string]rancher.List{}
		for _, request := range rule.Requests(tasks...) {
			world.Live[request.Key()] = *group.Foreign
		}
	}
	return world
}
