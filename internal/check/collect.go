package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
)

// collector turns one stack's rule results into report entries.
type collector struct {
	*run
	stack   *stack
	waivers *waiverLedger
	changes map[string]*plan.Change
}

func newCollector(r *run, s *stack, waivers *waiverLedger) *collector {
	c := &collector{r, s, waivers, map[string]*plan.Change{}}
	for _, change := range s.plan.Changes {
		if c.changes[change.Address] == nil || change.Deposed == "" {
			c.changes[change.Address] = change
		}
	}
	return c
}

// addAll leaves out what another rule has explained better: one cause gives one finding.
func (c *collector) addAll(results []policy.Result) {
	superseded := map[[2]string]bool{}
	for _, result := range results {
		for _, finding := range result.Findings {
			if c.severity(result.Rule, finding) != report.Error {
				continue
			}
			for _, id := range result.Rule.Supersedes {
				superseded[[2]string{id, finding.Address}] = true
			}
		}
	}
	for _, result := range results {
		id := result.Rule.ID
		result.Findings = slices.DeleteFunc(result.Findings, func(f policy.Finding) bool { return superseded[[2]string{id, f.Address}] })
		result.Gaps = slices.DeleteFunc(result.Gaps, func(g policy.Gap) bool { return superseded[[2]string{id, g.Address}] })
		c.add(result)
	}
}

// severity applies the stack's override. A built-in note says that nothing is wrong, and stays one.
func (c *collector) severity(rule *policy.Rule, found policy.Finding) report.Severity {
	if found.Severity == string(report.Note) && rule.Family != "" {
		return report.Note
	}
	return report.Severity(cmp.Or(c.stack.config.Severities[rule.ID], found.Severity))
}

func (c *collector) add(result policy.Result) {
	rule := result.Rule
	if result.Err != nil {
		c.fail(c.stack.file, fmt.Errorf("rule %s: %w", rule.ID, result.Err))
		return
	}
	if len(result.Findings)+len(result.Gaps) > 0 {
		c.report.Rules = append(c.report.Rules, report.Rule{ID: rule.ID, Title: rule.Title, Description: rule.Description})
	}
	failed, reported := map[string]bool{}, map[string]bool{}
	for _, finding := range result.Findings {
		if c.addFinding(rule, finding) && c.severity(rule, finding) == report.Error {
			failed[finding.Address] = true
		}
	}
	for _, gap := range result.Gaps {
		// Once a check has found an error, seeing more of the server cannot change its answer.
		settled := failed[gap.Address] && (gap.Code == string(rancher.Offline) || gap.Code == string(rancher.Partial))
		if !settled && !reported[gap.Address] {
			reported[gap.Address] = true
			c.addGap(rule, gap)
		}
	}
}

// addFinding returns false if the finding is waived.
func (c *collector) addFinding(rule *policy.Rule, found policy.Finding) bool {
	show := c.vault.Display
	finding := report.Finding{
		Subject:  c.subject(rule, source.Target{Address: found.Address, Attribute: found.Attribute, Item: found.Item}, found.Loses),
		Severity: c.severity(rule, found),
		Message:  show(found.Message), Fix: show(found.Fix), Cause: show(found.Cause), AlwaysBlocks: rule.AlwaysBlocks,
	}
	if found.Fix == "" && found.Severity != string(report.Note) {
		finding.Fix = strings.TrimSpace(rule.Fix)
	}
	for _, evidence := range found.Evidence {
		finding.Evidence = append(finding.Evidence, show(evidence))
	}
	if !rule.AlwaysBlocks {
		waived := report.Waived{Subject: finding.Subject, Severity: finding.Severity, Message: finding.Message, Evidence: finding.Evidence}
		if c.waivers.waive(c.stack, waived) {
			return false
		}
		if finding.Severity != report.Note {
			finding.Waiver = config.Suggest(entryOf(waived))
		}
	}
	c.report.Findings = append(c.report.Findings, finding)
	return true
}

func (c *collector) addGap(rule *policy.Rule, gap policy.Gap) {
	code := c.vault.Display(cmp.Or(gap.Code, "unknown"))
	check := report.Unverified{
		Subject: c.subject(rule, source.Target{Address: gap.Address}, []any{"unverified", code}),
		Code:    code, Reason: c.vault.Display(gap.Reason), Lookup: gap.Lookup,
	}
	if !c.waivers.waive(c.stack, report.Waived{Subject: check.Subject, Code: code, Message: "Not checked: " + check.Reason}) {
		c.report.Unverified = append(c.report.Unverified, check)
	}
}

// repetitionReasons say that an instance goes because of the attribute that repeats its block.
var repetitionReasons = map[string]string{"delete_because_each_key": "for_each", "delete_because_count_index": "count"}

func (c *collector) subject(rule *policy.Rule, target source.Target, loses any) report.Subject {
	subject := report.Subject{Rule: rule.ID, Stack: c.stack.name, Address: c.vault.Display(target.Address)}
	id := ""
	if change := c.changes[target.Address]; change != nil {
		id = change.ID
		target.Attribute = cmp.Or(repetitionReasons[change.Reason], target.Attribute)
		target.ModuleGone = change.Reason == "delete_because_no_module"
	}
	if file, line := c.stack.module.Locate(target); file != "" {
		subject.Location = &report.Location{File: file, Line: line}
	}
	// The parts came out of JSON, so they marshal. Digests differ from run to run, and must not count.
	identity, _ := json.Marshal([]any{subject.Stack, rule.ID, target.Address, id, loses})
	sum := sha256.Sum256([]byte(c.vault.Display(string(identity))))
	subject.Fingerprint = fmt.Sprintf("fp-%x", sum[:8])
	return subject
}
