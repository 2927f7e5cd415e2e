package collect

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Fail reports something that kept the run from checking.
func (c *Collector) Fail(file string, err error) {
	c.Report.Errors = append(c.Report.Errors, report.Problem{File: file, Message: c.Vault.Display(err.Error())})
}

// AddInputs reports the inputs that were no plans. It also takes the names of the plans' blocks as
// public: they are source code, which Terraform itself prints.
func (c *Collector) AddInputs(found *stack.Found) {
	for _, s := range found.Stacks {
		for _, change := range s.Plan.Changes {
			c.Vault.Disclose(change.Block)
		}
	}
	for _, problem := range found.Problems {
		c.Fail(problem.File, errors.New(problem.Message))
	}
	c.Report.Notices = append(c.Report.Notices, found.Skipped...)
}

// AddPolicies gives notice of the team's policies that do not count yet, or may never fire.
func (c *Collector) AddPolicies(rules rule.Review) {
	for _, dir := range rules.Changed {
		c.Notice(report.NotYetActive, report.Location{File: dir}, "this pull request changes policies; the base commit's ran, and these take effect once merged")
	}
	for _, doubt := range rules.Proposed.Doubts {
		c.Notice(report.PolicyDoubt, report.Location{File: doubt.File, Line: doubt.Line}, "%s", doubt.Message)
	}
}

// Describe says what was checked of a stack, and against what.
func (c *Collector) Describe(s *stack.Stack, tasks []rule.Task, state *rancher.State) report.Plan {
	described := report.Plan{
		File: s.File, Stack: s.Name, PlannedAt: s.Plan.MadeAt, ProviderVersion: s.Plan.ProviderVersion,
		OtherChanges: s.Plan.Others.Changed + len(s.Plan.Others.Destroyed),
		Live: report.Live{
			Mode: string(state.Mode), ReadAt: state.ReadAt,
			Server:  c.Vault.Display(cmp.Or(plan.Host(state.Setting("server-url")), plan.Host(state.URL))),
			Version: c.Vault.Display(state.Setting("server-version")),
		},
	}
	identity := sha256.New()
	fmt.Fprintln(identity, s.Plan.MadeAt, s.Plan.Others)
	for _, change := range s.Plan.Changes {
		fmt.Fprintln(identity, change.Address, change.Action, change.Cluster, change.ID, change.Edits)
		if change.Action != plan.NoOp && change.IsRancher() {
			described.Changes++
		}
	}
	described.ID = fmt.Sprintf("%.8x", identity.Sum(nil))
	for _, task := range tasks {
		if !task.Rule.IsAccount() {
			described.Checked = append(described.Checked, task.Rule.ID)
		}
	}
	return described
}
