//go:build live

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/scenario"
	"github.com/cattleguard/cattleguard/live/server"
	"github.com/cattleguard/cattleguard/live/workdir"
)

// run is a job under way.
type run struct {
	lab *lab
	workspace
	result
	// before and after are the configurations, which take turns as main.tf.
	before, after string
	planOptions   []string
	watched       server.Watchlist
	// Where Helm stands in for Rancher's pod, repository serves the charts, and releases names those that Helm was given.
	repository *httptest.Server
	releases   []string
}

func (l *lab) run(ctx context.Context, j job) result {
	if need := l.lacks(j.scenario.Needs); need != "" {
		return result{job: j, skipped: "needs " + need}
	}
	if ctx.Err() != nil {
		return result{job: j, skipped: "interrupted"}
	}
	started := time.Now()
	r := &run{lab: l, watched: server.Watchlist{}, result: result{job: j, folder: filepath.Join(l.dir, j.String())}}
	r.recording = recording.Recording{Scenario: j.scenario.Name, Variant: j.variant, RunName: server.NewName(), Versions: l.versions}
	if r.err = r.prepare(ctx); r.err == nil {
		if r.err = r.play(ctx); errors.Is(r.err, errUnreachable) {
			r.skipped, r.err = errUnreachable.Error(), nil
		}
		r.err = errors.Join(r.err, r.cleanUp(context.WithoutCancel(ctx)))
	}
	if !r.failed() && !l.keep {
		r.err = os.RemoveAll(r.folder)
	}
	r.took = time.Since(started)
	return r.result
}

// prepare copies the scenario into a root module of its own.
func (r *run) prepare(ctx context.Context) (err error) {
	runName := r.recording.RunName
	if r.scenario, err = scenario.Load(root, r.scenario.Name, runName); err != nil {
		return err
	}
	for name, path := range r.scenario.Watch {
		r.watched[strings.ReplaceAll(path, "${cluster}", r.lab.Cluster)] = name
	}
	if r.workspace, err = r.lab.newWorkspace(r.folder, runName); err != nil {
		return err
	}
	if err := os.CopyFS(r.Root, os.DirFS(r.scenario.Dir)); err != nil {
		return err
	}
	for file, configuration := range map[string]*string{"before.tf": &r.before, "after.tf": &r.after} {
		content, err := os.ReadFile(r.Path(file))
		if err := errors.Join(err, os.Remove(r.Path(file))); err != nil {
			return err
		}
		*configuration = string(content)
	}
	if err := r.Write("main.tf", r.before); err != nil {
		return err
	}
	_, err = r.Terraform(ctx, "init", "-plugin-dir", filepath.Join(r.lab.tools, ".terraform", "providers"))
	return err
}

// play takes the scenario from an empty server to its verdict.
func (r *run) play(ctx context.Context) (err error) {
	if r.scenario.AppliedByHelm() {
		if err := r.serveCharts(ctx); err != nil {
			return err
		}
	}
	if err := r.script(ctx, "setup.sh"); err != nil {
		return err
	}
	if err := r.establish(ctx, r.before); err != nil {
		return err
	}
	if err := r.script(ctx, "outside.sh"); err != nil {
		return err
	}
	if r.report, r.recording.Applied, err = r.planAndCheck(ctx, r.after, "after-plan.sh"); err != nil {
		return err
	}
	if r.variant == scenario.Fixed {
		if err := r.pasteFix(ctx); err != nil {
			return err
		}
	}
	expected := r.scenario.Applied(r.variant)
	if r.scenario.AppliedByHelm() {
		r.recording.Outcome, err = r.upgradeAndObserve(ctx)
	} else {
		r.recording.Outcome, err = r.applyAndObserve(ctx, expected.Outcome)
	}
	if err != nil {
		return err
	}
	r.disagreements = append(r.disagreements, expected.Judge(r.report, r.recording.Outcome)...)
	return nil
}

func (r *run) configure(ctx context.Context, configuration string) error {
	err := r.Write("main.tf", configuration)
	if err == nil && strings.Contains(configuration, `module "`) {
		_, err = r.Terraform(ctx, "get")
	}
	return err
}

// establish applies a configuration that the scenario starts from.
func (r *run) establish(ctx context.Context, configuration string) error {
	if err := r.configure(ctx, configuration); err != nil || !declaresAnything(configuration) {
		return err
	}
	if r.scenario.AppliedByHelm() {
		return r.installApps(ctx)
	}
	refusals, err := r.apply(ctx)
	if len(refusals) > 0 {
		return fmt.Errorf("before.tf was refused: %s", strings.Join(refusals, "; "))
	}
	if err := errors.Join(err, r.untaint(ctx), r.watch(r.watched)); err != nil {
		return err
	}
	return r.lab.server.AwaitClusters(ctx, r.watched)
}

func declaresAnything(configuration string) bool { return strings.Contains(configuration, "{") }

// planAndCheck plans a configuration, runs the scripts that come between plan and check, and checks.
func (r *run) planAndCheck(ctx context.Context, configuration string, scripts ...string) (report scenario.Report, read recording.Check, err error) {
	if err := r.configure(ctx, configuration); err != nil {
		return report, read, err
	}
	plan, err := r.plan(ctx, r.planOptions)
	for _, script := range scripts {
		if err == nil {
			err = r.script(ctx, script)
		}
	}
	if err != nil {
		return report, read, err
	}
	return r.lab.check(ctx, r.workspace, plan)
}

// pasteFix does what the report says, and then plans and checks again.
func (r *run) pasteFix(ctx context.Context) (err error) {
	r.disagreements = r.scenario.JudgeReport(r.report)
	r.recording.Unfixed = new(r.recording.Applied)
	paste, err := r.scenario.Fix.From(r.report)
	if err != nil {
		return err
	}
	r.recording.Paste = paste
	for _, file := range []string{workdir.PlanJSONFile, "report.json"} {
		if err := os.Rename(r.Path(file), r.Path("unfixed-"+file)); err != nil {
			return err
		}
	}
	for _, command := range paste.Commands {
		if _, err := r.Shell(ctx, command); err != nil {
			return fmt.Errorf("the pasted command failed: %w", err)
		}
	}
	// Some fixes are to be applied by themselves, before the change.
	if scenario.HasPlace(r.before) {
		if err := r.establish(ctx, paste.Into(r.before)); err != nil {
			return err
		}
	}
	r.planOptions = paste.Options
	r.report, r.recording.Applied, err = r.planAndCheck(ctx, paste.Into(r.after))
	return err
}

// cleanUp works from the watchlist and not from the state, which a fix may have taken objects out of.
func (r *run) cleanUp(ctx context.Context) error {
	return errors.Join(r.watch(r.watched), r.script(ctx, "cleanup.sh"), r.uninstall(ctx), r.lab.server.Remove(ctx, r.watched, r.recording.RunName))
}
