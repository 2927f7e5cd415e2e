// Package check is the pipeline: plans, what their rules need, live state, findings, waivers, report.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/source"
)

// Options is one run's request. Defaults gives the usual values.
type Options struct {
	// Plans are files, folders, globs or "-", each with an optional "=DIR".
	Plans    []string
	Source   string
	Policies []string
	Config   string
	// Terraform is the program that converts binary plans; empty tries terraform and tofu.
	Terraform string

	Offline        bool
	Snapshot       string
	SnapshotMaxAge time.Duration
	Timeouts       rancher.Timeouts
	PolicyTimeout  time.Duration
	Gate           report.Gate

	// Base, on a pull request, is where configuration and policies are taken from.
	Base Files
	// Secrets are further credentials that no output may show.
	Secrets []string

	Stdin    io.Reader
	Getenv   func(string) string
	Now      time.Time
	Progress func(done, total int)
}

// Defaults returns the options of a run with no flags.
func Defaults(stdin io.Reader, getenv func(string) string) Options {
	return Options{
		SnapshotMaxAge: 24 * time.Hour, Timeouts: rancher.DefaultTimeouts, PolicyTimeout: 20 * time.Second,
		Stdin: stdin, Getenv: getenv, Now: time.Now(), Progress: func(int, int) {},
	}
}

// stack is one plan on its way through the pipeline.
type stack struct {
	name, file string
	module     *source.Module
	plan       *plan.Plan
	config     *config.Config
	tasks      []policy.Task
}

type run struct {
	Options
	report  *report.Report
	vault   *secret.Vault
	library *policy.Library
	// proposed is the working tree's library, which on a pull request is not the one that runs.
	proposed  *policy.Library
	stacks    []*stack
	keepWhole bool
	configs   map[string]*config.Config
	engine    *policy.Engine
	state     *rancher.State
}

// Run checks the plans. Whatever goes wrong is in the report.
func Run(ctx context.Context, options Options) *report.Report {
	r := newRun(options)
	gate := report.Gate{FailOn: cmp.Or(options.Gate.FailOn, "error"), Unverified: cmp.Or(options.Gate.Unverified, "fail")}
	if r.prepare(ctx) {
		encoder := policy.NewEncoder(r.vault)
		waivers := newWaiverLedger(r)
		for _, s := range r.stacks {
			r.evaluate(ctx, s, encoder, waivers)
		}
		waivers.addNotices()
		if r.state.Mode == rancher.ModeOffline {
			gate.Unverified = cmp.Or(options.Gate.Unverified, "warn")
		}
	}
	gate.Apply(r.report)
	return r.report
}

func newRun(options Options) *run {
	r := &run{Options: options, report: &report.Report{}, vault: secret.NewVault(), configs: map[string]*config.Config{}}
	for _, value := range options.Secrets {
		r.vault.Hide(value)
	}
	return r
}

// prepare does everything up to evaluation. It returns false if nothing can be evaluated.
func (r *run) prepare(ctx context.Context) bool {
	tokenName := rancher.HideCredentials(r.Getenv, r.vault)
	// A snapshot loads while the plans are read.
	opened := background(r.openSource)
	if err := r.loadLibrary(); err != nil {
		r.fail("", err)
		return false
	}
	r.readPlans(ctx, plan.Options{
		Vault: r.vault, TokenName: tokenName, AllTypes: r.library.NeedsAllTypes(), Whole: r.keepWhole || r.library.NeedsWholePlan(),
	})
	live, err := opened()
	if err != nil {
		r.fail(r.Snapshot, err)
		return false
	}
	tasks := r.assignTasks()

	// Compiling takes about as long as a round trip, so the two overlap.
	compiled := background(func() (*policy.Engine, error) { return r.library.Compile(tasks) })
	r.state = live.Read(ctx, policy.Requests(tasks))
	if r.engine, err = compiled(); err != nil {
		r.fail("", err)
	}
	return err == nil
}

// assignTasks gives each stack its configuration and the rules that its plan triggers.
func (r *run) assignTasks() (all []policy.Task) {
	var configured []*stack
	for _, s := range r.stacks {
		if s.config = r.configFor(s.module); s.config == nil {
			continue
		}
		s.tasks = policy.Tasks(r.activeRules(s), s.plan)
		all, configured = append(all, s.tasks...), append(configured, s)
	}
	r.stacks = configured
	return all
}

func (r *run) activeRules(s *stack) (active []*policy.Rule) {
	for _, rule := range r.library.Rules {
		if s.config.Severities[rule.ID] != config.Off {
			active = append(active, rule)
		}
	}
	return active
}

func (r *run) openSource() (rancher.Source, error) {
	if r.Snapshot != "" {
		return rancher.OpenSnapshot(r.Snapshot, r.Now, r.SnapshotMaxAge)
	}
	if r.Offline {
		return rancher.NoServer{}, nil
	}
	client, err := r.client()
	if errors.Is(err, rancher.ErrNoConnection) {
		return rancher.NoServer{}, nil
	}
	return client, err
}

func (o Options) client() (*rancher.Client, error) {
	connection, err := rancher.FromEnv(o.Getenv)
	if err != nil {
		return nil, err
	}
	client := rancher.NewClient(connection, o.Timeouts)
	client.Progress = o.Progress
	return client, nil
}

func (r *run) evaluate(ctx context.Context, s *stack, encoder *policy.Encoder, waivers *waiverLedger) {
	late := fmt.Errorf("not done after %s; raise --policy-timeout if the plan is just large", r.PolicyTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, r.PolicyTimeout, late)
	defer cancel()
	collector := newCollector(r, s, waivers)
	for _, part := range r.partsOf(s) {
		collector.addAll(r.engine.Evaluate(ctx, part.tasks, part.input, encoder, r.Now))
	}
	r.report.Plans = append(r.report.Plans, r.describe(s))
}

func (r *run) describe(s *stack) report.Plan {
	described := report.Plan{
		File: s.file, Stack: s.name, PlannedAt: s.plan.MadeAt, ProviderVersion: s.plan.ProviderVersion,
		Live: report.Live{
			Mode: string(r.state.Mode), ReadAt: r.state.ReadAt,
			Server:  r.vault.Display(cmp.Or(plan.Host(r.state.Setting("server-url")), plan.Host(r.state.URL))),
			Version: r.vault.Display(r.state.Setting("server-version")),
		},
	}
	for _, change := range s.plan.Changes {
		if change.Action != plan.NoOp {
			described.Changes++
		}
	}
	for _, task := range s.tasks {
		described.Checked = append(described.Checked, task.Rule.ID)
	}
	return described
}

func (r *run) fail(file string, err error) {
	r.report.Errors = append(r.report.Errors, report.Problem{File: file, Message: r.vault.Display(err.Error())})
}

func (r *run) notice(kind string, location report.Location, format string, args ...any) {
	r.report.Notices = append(r.report.Notices, report.Notice{Kind: kind, Location: location, Message: r.vault.Display(fmt.Sprintf(format, args...))})
}

// background starts work, and returns the function that waits for it.
func background[T any](work func() (T, error)) func() (T, error) {
	var result T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		result, err = work()
	}()
	return func() (T, error) {
		<-done
		return result, err
	}
}
