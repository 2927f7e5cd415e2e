package present

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Plan says what was checked of a stack, and against what.
func (p *Presenter) Plan(s *stack.Stack, tasks []rule.Task, state *rancher.State) report.Plan {
	described := report.Plan{
		File: s.File, Stack: s.Name, Edition: report.Edition, PlannedAt: s.Plan.MadeAt, ProviderVersion: s.Plan.ProviderVersion,
		OtherChanges: s.Plan.Others.Changed + len(s.Plan.Others.Destroyed),
		Live: report.Live{
			Mode: string(state.Mode), ReadAt: state.ReadAt,
			Server:  p.vault.Display(cmp.Or(plan.Host(state.Setting("server-url")), plan.Host(state.URL))),
			Version: p.vault.Display(state.Setting("server-version")),
		},
	}
	// The id is an unkeyed hash, so only what may be printed goes into it.
	identity := sha256.New()
	fmt.Fprintln(identity, s.Plan.MadeAt, p.vault.Display(fmt.Sprint(s.Plan.Others)))
	for _, change := range s.Plan.Changes {
		fmt.Fprintln(identity, p.vault.Display(change.Address), change.Action, p.name(change.Cluster), p.name(change.ID))
		for _, edit := range change.Edits {
			fmt.Fprintln(identity, p.path(change, edit.Path), p.name(edit.Item))
		}
		if change.IsAccounted() {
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
