package report

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
)

// Unplanned is a root module that a pull request changes, and that has no plan in this report.
type Unplanned struct {
	Stack    string   `json:"stack"`
	Location Location `json:"location"`
	// Doubt says why it is not known whether the pull request changes it.
	Doubt string `json:"doubt,omitempty"`
	// Blocking is true if the run was strict, so that the merged report blocks on it.
	Blocking bool `json:"blocking,omitzero"`
}

const codeNoPlan = "no-plan"

// notPlanned stands where an unverified check has its rule.
var notPlanned = Rule{
	ID: "not-planned", Title: "A changed stack has no plan",
	Description: "The pull request changes a root module that uses rancher2, or a local module that it calls, and no plan of it was checked. " +
		"Add its plan to the Action's `plans`, or leave the stack out of `expected-stacks`.",
}

// Several plans in one file are numbered after their folder.
var planNumber = regexp.MustCompile(`#\d+$`)

// HasPlanOf reports whether a stack's plan was checked.
func (r *Report) HasPlanOf(stack string) bool {
	return slices.ContainsFunc(r.Plans, func(p Plan) bool { return p.Stack == stack || planNumber.ReplaceAllString(p.Stack, "") == stack })
}

// RequirePlans gives each stack that still has no plan an advisory check. It is for a report that no other will be added to.
func (r *Report) RequirePlans() {
	defer r.Finish()
	r.Unplanned = slices.DeleteFunc(distinct(r.Unplanned), func(u Unplanned) bool { return r.HasPlanOf(u.Stack) })
	r.Unverified = slices.DeleteFunc(r.Unverified, func(u Unverified) bool { return u.Rule == notPlanned.ID && u.Code == codeNoPlan })
	// Finish keeps the first of two checks on one stack.
	blocking, others := partition(r.Unplanned, func(u Unplanned) bool { return u.Blocking })
	// A run that could not check may have had its plan, and already fails for that.
	if len(r.Errors) > 0 {
		return
	}
	for _, stack := range slices.Concat(blocking, others) {
		reason := "this pull request changes a stack that has no plan here"
		if stack.Doubt != "" {
			reason = "cannot tell whether this pull request changes a stack that has no plan here (" + stack.Doubt + ")"
		}
		r.Rules = append(r.Rules, notPlanned)
		r.Unverified = append(r.Unverified, Unverified{
			Subject: Subject{Rule: notPlanned.ID, Stack: stack.Stack, Location: &stack.Location, Fingerprint: fmt.Sprintf("fp-%.8x", sha256.Sum256([]byte(stack.Stack)))},
			Code:    codeNoPlan, Advisory: true, Blocking: stack.Blocking,
			Reason: reason + "; add its plan, as PLAN=DIR if it is saved elsewhere, or leave the stack out of `expected-stacks`",
		})
	}
}
