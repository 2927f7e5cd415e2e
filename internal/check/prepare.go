package check

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/helm"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// prepared is everything that evaluation takes. It has no engine if nothing can be evaluated, and problems then says why.
type prepared struct {
	vault    *secret.Vault
	library  *rule.Library
	stacks   []*stack.Stack
	state    *rancher.State
	releases map[*plan.Change][]helm.Release
	engine   *engine.Engine
	tables   *attribute.Tables
	problems []report.Problem
	notices  []report.Notice
}

func prepare(ctx context.Context, options Options, keepWhole bool) prepared {
	run := prepared{vault: options.vault()}
	tokenName := rancher.HideCredentials(options.Getenv, run.vault)
	// A snapshot loads while the plans are read.
	opened := background(options.liveSource)
	rules, err := loadRules(options)
	if err != nil {
		return run.failed("", err)
	}
	run.library, run.notices = rules.Trusted, policyNotices(rules)

	run = run.withStacks(stack.Reader{Source: options.Source, Terraform: options.Terraform, Stdin: options.Stdin, Options: plan.Options{
		Vault: run.vault, TokenName: tokenName, AllTypes: run.library.NeedsAllTypes(), Whole: keepWhole || run.library.NeedsWholePlan(),
	}}.Read(ctx, options.Plans), config.Loader{
		File: options.Config, Base: options.Base, Approval: options.Approval, Rules: namesOf(rules.Trusted), Proposed: namesOf(rules.Proposed),
	})
	live, err := opened()
	if err != nil {
		return run.failed(options.Snapshot, err)
	}

	// The rules compile while Rancher answers.
	library, tasks := run.library, run.tasksFor(run.stacks...)
	compiled := background(func() (*engine.Engine, error) { return engine.Compile(library, tasks) })
	types := run.changedTypes()
	tables := background(func() (*attribute.Tables, error) { return attribute.LoadFor(types) })
	run.state = run.read(ctx, live, tasks)
	prediction := helm.Predict(ctx, run.ownPlans(), live, run.state, options.PolicyTimeout)
	run.releases = prediction.Releases
	// A snapshot for these plans then holds their charts.
	maps.Copy(run.state.Lists, prediction.Extras)
	if run.tables, err = tables(); err != nil {
		return run.failed("", err)
	}
	if run.engine, err = compiled(); err != nil {
		return run.failed("", fmt.Errorf("policies: %w", err))
	}
	return run
}

func (p prepared) failed(file string, err error) prepared {
	p.problems = append(p.problems, report.Problem{File: secret.WithoutDigests(p.vault.ScrubURLs(file)), Message: p.vault.Display(err.Error())})
	return p
}

// withStacks takes in the plans that have a configuration, and the problems of the others.
func (p prepared) withStacks(found *stack.Found, loader config.Loader) prepared {
	// The names of blocks are source code, which Terraform itself prints.
	for _, s := range found.Stacks {
		for _, change := range s.Plan.Changes {
			p.vault.Disclose(change.Block)
		}
	}
	for _, problem := range found.Problems {
		p = p.failed(problem.File, errors.New(problem.Message))
	}
	p.notices = append(p.notices, found.Skipped...)
	for _, s := range found.Stacks {
		var broken *config.FileError
		if s.Config, broken = loader.For(s.Module); broken != nil {
			p = p.failed(broken.File, broken.Err)
		} else {
			p.stacks = append(p.stacks, s)
		}
	}
	return p
}

// loadRules also compiles a pull request's own policies: merging a broken one would stop every later run.
func loadRules(options Options) (rule.Review, error) {
	rules, err := rule.LoadReview(options.Base, options.Policies)
	if err == nil && rules.Proposed != rules.Trusted {
		if _, err := engine.Compile(rules.Proposed, nil); err != nil {
			return rules, fmt.Errorf("policies: %w", err)
		}
	}
	return rules, err
}

// policyNotices tell of the team's policies that do not count yet, may never fire, or have a built-in rule's id.
func policyNotices(rules rule.Review) (notices []report.Notice) {
	for _, dir := range rules.Changed {
		notices = append(notices, report.NewNotice(report.NotYetActive, dir, 0,
			"this pull request changes policies; this check ran the base commit's policies, and the changes take effect once merged"))
	}
	for _, doubt := range rules.Proposed.Doubts {
		notices = append(notices, report.NewNotice(report.PolicyDoubt, doubt.File, doubt.Line, "%s", doubt.Message))
	}
	for _, clash := range rules.Proposed.Clashes {
		notices = append(notices, report.NewNotice(report.RuleIDTaken, clash.Team.File, 0,
			"a built-in rule is also called %s. Both run: yours keeps the id, with its waivers and severities, and the built-in one is %s", clash.Team.ID, clash.BuiltIn.ID))
	}
	return notices
}

func namesOf(library *rule.Library) config.Rules {
	return config.Rules{IDs: library.IDs(), Fixed: library.Fixed()}
}

// tasksFor gives the rules that the stacks' plans trigger, and that are not switched off for them.
func (p prepared) tasksFor(stacks ...*stack.Stack) []rule.Task {
	rules := append([]*rule.Rule{p.library.Account}, p.library.Rules...)
	return rule.Tasks(rules, stack.Plans(stacks), func(r *rule.Rule, i int) bool { return isOff(r, stacks[i]) })
}

// tasksOn gives a server's tasks, with the clusters that only the server knows to use what changes.
func (p prepared) tasksOn(group *stack.Group) []rule.Task {
	return rule.Reach(p.tasksFor(group.Stacks...), p.state.Lists)
}

// read asks twice where the first answer names more clusters that use a changed template or machine config.
func (p prepared) read(ctx context.Context, live rancher.Source, tasks []rule.Task) *rancher.State {
	state := live.Read(ctx, p.requests(tasks))
	further := slices.DeleteFunc(rule.Requests(rule.Reach(tasks, state.Lists)...), func(request rancher.Request) bool {
		_, isRead := state.Lists[request.Key()]
		return isRead
	})
	if len(further) > 0 {
		maps.Copy(state.Lists, live.Read(ctx, further).Lists)
	}
	return state
}

// tasksOff gives the rules that the plans would trigger, were they not switched off.
func (p prepared) tasksOff(stacks []*stack.Stack) []rule.Task {
	return rule.Tasks(p.library.Rules, stack.Plans(stacks), func(r *rule.Rule, i int) bool { return !isOff(r, stacks[i]) })
}

func isOff(r *rule.Rule, s *stack.Stack) bool {
	return s.Config.Severities[r.ID] == config.Off
}

// requests asks for a list whole if anything beside the rules takes it.
func (p prepared) requests(tasks []rule.Task) []rancher.Request {
	byKey := map[string]rancher.Request{}
	for _, request := range slices.Concat(rule.Requests(tasks...), gate.Requests(p.stacks), helm.Requests(stack.Plans(p.stacks))) {
		byKey[request.Key()] = request
	}
	return slices.Collect(maps.Values(byKey))
}

func (p prepared) changedTypes() []string {
	types := map[string]bool{}
	for _, s := range p.stacks {
		for _, change := range s.Plan.Changes {
			if change.IsListed() {
				types[change.Type] = true
			}
		}
	}
	return slices.Collect(maps.Keys(types))
}

// ownPlans leaves out the changes that are meant for another server.
func (p prepared) ownPlans() (plans []*plan.Plan) {
	for _, group := range stack.ByServer(p.stacks, p.state) {
		if group.Foreign == nil {
			plans = append(plans, stack.Plans(group.Stacks)...)
		}
	}
	return plans
}

// background starts work, and returns the function that waits for it.
func background[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(func() (result T, err error) {
		defer crash.Catch(&err)
		return work()
	})
	go func() { _, _ = wait() }()
	return wait
}
