// Package check is the pipeline: plans, live state, the rules' answers, the account, waivers, the baseline and the gate.
package check

import (
	"context"
	"path/filepath"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
)

// Run checks the plans, or merges the reports, for the command line and the Action alike. It returns the
// report and the exit code. Whatever goes wrong is in the report, a crash too.
func Run(ctx context.Context, options Options) (*report.Report, int) {
	result, err := run(ctx, options)
	if err != nil {
		result = report.Failed(err)
	}
	return result, gate.ExitCode(result)
}

func run(ctx context.Context, options Options) (result *report.Report, err error) {
	defer crash.Catch(&err)
	if len(options.Reports) > 0 {
		result = report.MergeFiles(options.Reports, options.ExpectedReports, options.Stdin)
	} else {
		result, options.Gate = checkPlans(ctx, options)
	}
	// One job of a matrix cannot know the others' plans, so the merge of their reports decides.
	if !options.OneOfSeveral {
		result.RequirePlans()
	}
	if options.Baseline != "" {
		// The baseline has one row for each cluster, so the run needs that too.
		result.Finish()
		result.Merge(holdToBaseline(result, options))
	}
	options.Gate.Apply(result)
	return result, nil
}

func holdToBaseline(run *report.Report, options Options) *report.Report {
	baseline, err := report.LoadFile(options.Baseline, options.Stdin)
	if err == nil {
		err = gate.CheckBaseline(baseline)
	}
	if err != nil {
		return &report.Report{Errors: []report.Problem{{File: filepath.ToSlash(options.Baseline), Message: "as a baseline: " + err.Error()}}}
	}
	held := &report.Report{}
	if held.Findings, held.Errors = gate.Hold(run, baseline); len(held.Findings) > 0 {
		held.Rules = []report.Rule{report.NotReviewed}
	}
	return held
}
