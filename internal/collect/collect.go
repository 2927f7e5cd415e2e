// Package collect turns the rules' results into a report: severities, waivers, and the account of each change.
package collect

import (
	"fmt"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Collector fills in one run's report.
type Collector struct {
	Report *report.Report
	Vault  *secret.Vault
	Tables *attribute.Tables
	Gate   report.Gate
	Now    time.Time

	ledger ledger
}

// world is the collecting for one group of stacks. The results' refs index into stacks.
type world struct {
	*Collector
	stacks  []*stack.Stack
	changes map[rule.Ref]*plan.Change
	// clusters has the clusters that each change touches.
	clusters map[rule.Ref][]engine.Cluster
	// marked holds the strings that the plans mark as sensitive, however short.
	marked map[string]bool
	fleet  fleet
}

// Add takes in the results for the stacks of one server, with its list of clusters.
func (c *Collector) Add(stacks []*stack.Stack, results []engine.Result, clusters rancher.List) {
	w := &world{c, stacks, map[rule.Ref]*plan.Change{}, map[rule.Ref][]engine.Cluster{}, map[string]bool{}, newFleet(stacks, clusters)}
	for i, s := range stacks {
		for _, change := range s.Plan.Changes {
			w.index(i, change)
		}
	}
	var account engine.Account
	for _, result := range results {
		if len(result.Account.Touches) > 0 {
			account = result.Account
		}
		if result.Err != nil {
			problem := fmt.Sprintf("rule %s: %v", result.Task.Rule.ID, result.Err)
			c.Report.Errors = append(c.Report.Errors, report.Problem{File: stacks[result.Task.Plans[0]].File, Message: c.Vault.Display(problem)})
		}
	}
	for _, touch := range account.Touches {
		w.clusters[touch.Change] = append(w.clusters[touch.Change], touch.Cluster)
	}
	entries := w.addFindings(results)
	w.addAccount(account, entries, w.addGaps(results, entries))
}

func (w *world) index(planIndex int, change *plan.Change) {
	w.changes[rule.RefOf(planIndex, change)] = change
	// A team's rule names only the address, which may have nothing but a deposed object.
	if byAddress := (rule.Ref{Plan: planIndex, Address: change.Address}); w.changes[byAddress] == nil {
		w.changes[byAddress] = change
	}
	for _, values := range change.Marked {
		for _, value := range values {
			w.marked[value] = value != ""
		}
	}
}

// name makes a single value fit to print.
func (w *world) name(value string) string {
	if w.marked[value] {
		value = w.Vault.Conceal(value)
	}
	return w.Vault.Display(value)
}

func (w *world) mention(r *rule.Rule) {
	w.Report.Rules = append(w.Report.Rules, report.Rule{ID: r.ID, Title: r.Title, Description: r.Description})
}

// Notice adds one to the report.
func (c *Collector) Notice(kind string, location report.Location, format string, args ...any) {
	message := c.Vault.Display(strings.TrimSpace(fmt.Sprintf(format, args...)))
	c.Report.Notices = append(c.Report.Notices, report.Notice{Kind: kind, Location: location, Message: message})
}
