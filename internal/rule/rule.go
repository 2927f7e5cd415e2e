// Package rule says what a rule is: its metadata, the changes that trigger it, and its page.
package rule

import (
	"slices"
	"strings"
)

// Rule is one check and its metadata.
type Rule struct {
	ID, Title, Description string
	// Family is the folder that a built-in rule is in, and empty for a team's rule.
	Family string
	File   string
	Details
	// Conftest is the name of the deny, warn or violation set, for a policy written for conftest.
	Conftest string
}

// Details is the "custom" part of a rule's METADATA block.
type Details struct {
	Fix string `json:"fix"`
	// Basis says what the rule's claims rest on, and Limits what it cannot see.
	Basis  string `json:"basis"`
	Limits string `json:"limits"`
	// AlwaysBlocks puts the rule's findings beyond waivers, overrides and --fail-on.
	AlwaysBlocks bool `json:"always_blocks"`
	// Supersedes lists the rules that have nothing to add where this one finds an error.
	Supersedes []string `json:"supersedes"`
	// Triggers say when the rule runs and what it reads. With none it runs on every plan.
	Triggers []Trigger `json:"triggers"`
}

// IsBuiltIn is false for a team's own rule.
func (r *Rule) IsBuiltIn() bool {
	return r.Family != ""
}

// Package is the rule's name under cattleguard.rules.
func (r *Rule) Package() string {
	return strings.TrimPrefix(r.ID, displacedPrefix)
}

// IsAccount is true for Library.Account.
func (r *Rule) IsAccount() bool {
	return r.IsBuiltIn() && r.File == accountFile
}

// DefaultFix is the metadata's fix, with its prose on one line as a finding has it.
func (r *Rule) DefaultFix() string {
	prose, code, hasCode := strings.Cut(strings.TrimSpace(r.Fix), "\n\n")
	if prose = strings.ReplaceAll(prose, "\n", " "); hasCode {
		return prose + "\n\n" + code
	}
	return prose
}

// Lookups lists every lookup that the rule may read.
func (r *Rule) Lookups() []string {
	return r.collect(Trigger.allLookups)
}

// Evidence lists the lookups that no trigger needs for more than detail.
func (r *Rule) Evidence() []string {
	needed := r.collect(Trigger.needed)
	return slices.DeleteFunc(r.Lookups(), func(name string) bool { return slices.Contains(needed, name) })
}

// Types lists the resource types, or patterns for them, that the rule judges.
func (r *Rule) Types() []string {
	return r.collect(func(t Trigger) []string { return t.Types })
}

func (r *Rule) collect(of func(Trigger) []string) (names []string) {
	for _, trigger := range r.Triggers {
		names = append(names, of(trigger)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
