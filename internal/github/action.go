// Package github is the Action: inputs, annotations, the job summary and the pull request comment.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/sethvargo/go-githubactions"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// step is one run of the Action.
type step struct {
	runner *githubactions.Action
	getenv func(string) string
	event  event
	inputs inputs
	api    *api
}

// Run does what the runner's variables ask for, and returns the exit code. Whatever keeps it from
// checking is published like any other result, so that no earlier green comment stands.
func Run(ctx context.Context, stdout io.Writer, getenv func(string) string, version string) int {
	s := &step{getenv: getenv}
	s.runner = githubactions.New(githubactions.WithWriter(stdout), githubactions.WithGetenv(s.variable))
	var eventErr, inputErr error
	s.event, eventErr = readEvent(s.runner)
	s.inputs, inputErr = readInputs(s.runner)
	s.api = newAPI(s.event, s.inputs.githubToken)

	if file := getenv(workerReport); file != "" {
		return s.work(ctx, file)
	}

	var result *report.Report
	err := errors.Join(eventErr, inputErr)
	if err == nil {
		result, err = s.checkInWorker(ctx, stdout)
	}
	if err == nil {
		var exitCode int
		if exitCode, err = s.deliver(ctx, result, version); err == nil {
			return exitCode
		}
	}
	if _, err := s.deliver(ctx, report.Failed(err), version); err != nil {
		s.runner.Errorf("%s", report.Line(err.Error()))
	}
	return gate.ExitIncomplete
}

// deliver puts a report everywhere that it goes, and returns the exit code. It fails only by crashing.
func (s *step) deliver(ctx context.Context, result *report.Report, version string) (exitCode int, err error) {
	defer crash.Catch(&err)
	style := report.Style{Now: time.Now(), ToolVersion: version, Commit: s.event.commit(), SourceURL: s.event.sourceURL(s.sourceCommit(result)), RunURL: s.event.runURL()}
	paths, saveErr := s.save(result, style)
	s.runner.Infof("%s", result.Text(style))
	s.annotate(result)
	s.publish(result, style, paths)
	if s.inputs.comment && s.event.PullRequest != nil {
		s.comment(ctx, result, style)
	}
	// A later job would merge the reports without this one.
	if saveErr != nil {
		s.runner.Errorf("%s", report.Line("cannot save the reports: "+saveErr.Error()))
		return gate.ExitIncomplete, nil
	}
	return gate.ExitCode(result), nil
}

// variable also finds INPUT_FAIL-ON as INPUT_FAIL_ON, since a shell may drop names with dashes.
func (s *step) variable(name string) string {
	return cmp.Or(s.getenv(name), s.getenv(strings.ReplaceAll(name, "-", "_")))
}

// rancherVariable puts the inputs before the provider's variables, which a job often has already.
func (s *step) rancherVariable(name string) string {
	return cmp.Or(s.inputs.connection[name], s.getenv(name))
}

// options turns the inputs and the event into a request to the pipeline.
func (s *step) options(ctx context.Context) (options check.Options, err error) {
	in := s.inputs
	options = check.Defaults(strings.NewReader(""), s.rancherVariable)
	options.Reports, options.ExpectedReports, options.Baseline, options.Gate = in.reports, in.expectedReports, in.baseline, in.gate
	if len(in.reports) > 0 {
		return options, nil
	}
	options.Plans, options.Source, options.Config, options.Policies = in.plans, in.source, in.config, in.policies
	options.Snapshot, options.Offline, options.OneOfSeveral = in.snapshot, in.offline, s.inMatrix()
	options.SnapshotMaxAge, options.Timeouts.Total, options.PolicyTimeout = in.snapshotMaxAge, in.timeout, in.policyTimeout
	options.Secrets = []string{in.githubToken}
	if !options.Offline && options.Snapshot == "" {
		if options.Offline, err = s.withoutSecrets(); err != nil {
			return options, err
		}
	}
	base := newBase(ctx, s, s.baseCommit(ctx))
	if base.commit != "" {
		options.Base, options.Approval = base, s.approval(ctx)
	}
	options.Checkout = func(plans []report.Plan) check.Checkout { return s.inspect(ctx, base, plans) }
	return options, nil
}

func (s *step) inMatrix() bool {
	jobs, _ := strconv.Atoi(s.getenv("CATTLEGUARD_MATRIX_JOBS"))
	return jobs > 1
}

// withoutSecrets decides what a run with no way to Rancher does. GitHub hands a missing secret
// over as an empty string, so that must never mean "offline" by itself.
func (s *step) withoutSecrets() (offline bool, err error) {
	has := func(name string) bool { return strings.TrimSpace(s.rancherVariable(name)) != "" }
	missing := "rancher-token"
	if has("RANCHER_TOKEN_KEY") || has("RANCHER_SECRET_KEY") {
		if missing = "rancher-url"; has("RANCHER_URL") {
			return false, nil
		}
	}
	switch {
	case !s.event.getsNoSecrets():
		return false, fmt.Errorf("%s is empty; is its secret set for this job? The Action needs a server, a snapshot, or `offline: true`", missing)
	case s.inputs.forksOffline:
		return true, nil
	}
	return false, errors.New("forks and Dependabot get no secrets, so Rancher cannot be read; " +
		"run this change from a branch of this repository, or set `forks: offline` to check the plan alone")
}

var reportFiles = []struct{ format, name string }{
	{"json", "report.json"}, {"markdown", "report.md"}, {"sarif", "report.sarif"}, {"junit", "report.xml"},
}

// save writes the report in each format, and returns the paths by output name.
func (s *step) save(result *report.Report, style report.Style) (paths map[string]string, err error) {
	dir := s.inputs.reportDir
	if dir == "" {
		if dir, err = os.MkdirTemp(s.getenv("RUNNER_TEMP"), "cattleguard-"); err != nil {
			return nil, err
		}
	}
	paths = map[string]string{}
	for _, file := range reportFiles {
		path := filepath.Join(dir, file.name)
		if err := result.WriteFile(path, file.format, style); err != nil {
			return paths, err
		}
		paths[file.format+"-report"] = path
	}
	return paths, nil
}

func (s *step) publish(result *report.Report, style report.Style, paths map[string]string) {
	s.writing("the job summary", func() {
		style.MaxBytes = report.SummaryLimit
		s.runner.AddStepSummary(result.Markdown(style))
	})
	// Only counts, enums and paths: SetOutput does not check a value for its delimiter.
	s.writing("the outputs", func() {
		s.runner.SetOutput("verdict", string(result.Verdict))
		for _, severity := range report.Severities {
			s.runner.SetOutput(string(severity)+"s", strconv.Itoa(result.Count(severity)))
		}
		s.runner.SetOutput("unverified", strconv.Itoa(result.CountUnverified()))
		s.runner.SetOutput("advisory", strconv.Itoa(len(result.Unverified)-result.CountUnverified()))
		s.runner.SetOutput("unjudged", strconv.Itoa(len(result.Unjudged())))
		machines := result.Machines()
		s.runner.SetOutput("machines-added", strconv.Itoa(machines.Added))
		s.runner.SetOutput("machines-removed", strconv.Itoa(machines.Removed))
		s.runner.SetOutput("machines-rebuilt", strconv.Itoa(machines.Rebuilt))
		s.runner.SetOutput("machines-restarted", strconv.Itoa(machines.Restarted))
		s.runner.SetOutput("waived", strconv.Itoa(len(result.Waived)))
		for _, file := range reportFiles {
			s.runner.SetOutput(file.format+"-report", paths[file.format+"-report"])
		}
	})
}

// writing turns the library's panic at a file that it cannot write into a warning.
func (s *step) writing(what string, write func()) {
	defer func() {
		if cause := recover(); cause != nil {
			s.warn("cannot write %s: %v", what, cause)
		}
	}()
	write()
}

func (s *step) warn(format string, args ...any) {
	s.runner.Warningf("%s", report.Clip(report.Line(s.withoutToken(fmt.Sprintf(format, args...))), maxAnnotationBytes))
}

func (s *step) withoutToken(text string) string {
	vault := secret.NewVault()
	vault.Hide(s.inputs.githubToken)
	return vault.Display(text)
}
