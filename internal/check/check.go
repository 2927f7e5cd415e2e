// Package check is the pipeline: plans, what their rules need, live state, findings, waivers, report.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/collect"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Run checks the plans. Whatever goes wrong is in the report.
func Run(ctx context.Context, options Options) *report.Report {
	tables := background(attribute.Load)
	out := options.collector()
	if run, ready := prepare(ctx, options, out, false); ready {
		var err error
		if out.Tables, err = tables(); err != nil {
			return report.Failed(err)
		}
		for _, group := range stack.ByServer(run.stacks, run.state) {
			out.Add(group.Stacks, run.evaluate(ctx, group, options, out.Vault), group.List(run.state, rancher.Clusters))
		}
		for _, s := range run.stacks {
			out.Report.Plans = append(out.Report.Plans, out.Describe(s, run.tasksFor(s), run.state))
		}
		out.ReviewWaivers(run.stacks)
		if run.state.Mode == rancher.ModeOffline && !options.Gate.Strict {
			out.Gate.Unverified = cmp.Or(options.Gate.Unverified, "warn")
		}
	}
	out.Gate.Apply(out.Report)
	return out.Report
}

// prepared is everything that evaluation takes.
type prepared struct {
	library *rule.Library
	stacks  []*stack.Stack
	state   *rancher.State
	engine  *engine.Engine
}

// prepare returns false, after reporting why, if nothing can be evaluated.
func prepare(ctx context.Context, options Options, out *collect.Collector, keepWhole bool) (run prepared, ready bool) {
	tokenName := rancher.HideCredentials(options.Getenv, out.Vault)
	// A snapshot loads while the plans are read.
	opened := background(options.liveSource)
	rules, err := loadRules(options, out)
	if err != nil {
		out.Fail("", err)
		return run, false
	}
	run.library = rules.Trusted

	found := stack.Reader{Source: options.Source, Terraform: options.Terraform, Stdin: options.Stdin, Options: plan.Options{
		Vault: out.Vault, TokenName: tokenName, AllTypes: run.library.NeedsAllTypes(), Whole: keepWhole || run.library.NeedsWholePlan(),
	}}.Read(ctx, options.Plans)
	out.AddInputs(found)
	live, err := opened()
	if err != nil {
		out.Fail(options.Snapshot, err)
		return run, false
	}

	loader := config.Loader{File: options.Config, Base: options.Base, Approval: options.Approval, Rules: namesOf(rules.Trusted), Proposed: namesOf(rules.Proposed)}
	for _, s := range found.Stacks {
		var broken *config.FileError
		if s.Config, broken = loader.For(s.Module); broken != nil {
			out.Fail(broken.File, broken.Err)
			continue
		}
		run.stacks = append(run.stacks, s)
	}

	// The rules compile while Rancher answers.
	tasks := run.tasksFor(run.stacks...)
	compiled := background(func() (*engine.Engine, error) { return engine.Compile(run.library, tasks) })
	run.state = live.Read(ctx, run.requests(tasks))
	if run.engine, err = compiled(); err != nil {
		out.Fail("", fmt.Errorf("policies: %w", err))
		return run, false
	}
	return run, true
}

// loadRules also compiles a pull request's own policies: merging a broken one would stop every later run.
func loadRules(options Options, out *collect.Collector) (rule.Review, error) {
	rules, err := rule.LoadReview(options.Base, options.Policies)
	if err != nil {
		return rules, err
	}
	out.AddPolicies(rules)
	if rules.Proposed != rules.Trusted {
		if _, err := engine.Compile(rules.Proposed, nil); err != nil {
			return rules, fmt.Errorf("policies: %w", err)
		}
	}
	return rules, nil
}

func namesOf(library *rule.Library) config.Rules {
	return config.Rules{IDs: library.IDs(), Fixed: library.Fixed()}
}

// tasksFor gives the rules that the stacks' plans trigger, and that are not switched off for them.
func (p prepared) tasksFor(stacks ...*stack.Stack) []rule.Task {
	rules := append([]*rule.Rule{p.library.Account}, p.library.Rules...)
	return rule.Tasks(rules, stack.Plans(stacks), func(r *rule.Rule, i int) bool { return stacks[i].Config.Severities[r.ID] == config.Off })
}

func (p prepared) requests(tasks []rule.Task) []rancher.Request {
	requests := rule.Requests(tasks...)
	for _, request := range collect.Requests(p.stacks) {
		if !slices.Contains(requests, request) {
			requests = append(requests, request)
		}
	}
	return requests
}

func (p prepared) evaluate(ctx context.Context, group *stack.Group, options Options, vault *secret.Vault) []engine.Result {
	limit := options.PolicyTimeout * time.Duration(weight(group.Stacks))
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("not done after %s; raise --policy-timeout if the plan is just large", limit))
	defer cancel()
	tasks := p.tasksFor(group.Stacks...)
	return p.engine.Evaluate(ctx, tasks, p.worldOf(group, tasks), vault, options.Now)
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
		Plans: stack.Plans(group.Stacks), Live: p.state.Lists,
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

// background starts work, and returns the function that waits for it.
func background[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}
