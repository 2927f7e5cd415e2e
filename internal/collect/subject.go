package collect

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// subject is what a finding or a gap is about, with what it takes to find its waiver.
type subject struct {
	report.Subject
	stack *stack.Stack
	// address is the real one, where a secret in its key hides the subject's.
	address string
	former  string
}

// repetitionReasons say that an instance goes because of the attribute that repeats its block.
var repetitionReasons = map[string]string{"delete_because_each_key": "for_each", "delete_because_count_index": "count"}

func (w *world) subject(r *rule.Rule, found engine.Finding) subject {
	s, change := w.stacks[found.Plan], cmp.Or(w.changes[found.Ref], &plan.Change{})
	about := subject{Subject: report.Subject{Rule: r.ID, Stack: s.Name, Address: w.Vault.Display(found.Address)}, stack: s, address: found.Address}
	if file, line := s.Module.Locate(source.Target{
		Address: found.Address, Attribute: cmp.Or(repetitionReasons[change.Reason], found.Attribute), Item: found.Item,
		ModuleGone: change.Reason == "delete_because_no_module",
	}); file != "" {
		about.Location = &report.Location{File: file, Line: line}
	}
	loses, formerly := found.Loses, found.Formerly
	if formerly == nil {
		formerly = loses
	}
	// Only the words tell one loss from another, where a rule does not say what is lost.
	if loses == nil && !r.IsBuiltIn() {
		loses = []any{found.Message, found.Evidence}
	}
	// Digests differ from run to run, and must not count.
	about.Fingerprint = fingerprint(secret.WithoutDigests, s.Name, r.ID, found.Address, found.Deposed, change.Cluster, change.ID, loses)
	// The first release knew an address by its current object alone.
	current := cmp.Or(w.changes[rule.Ref{Plan: found.Plan, Address: found.Address}], change)
	about.former = fingerprint(w.Vault.Display, s.Name, r.ID, found.Address, current.ID, formerly)
	return about
}

func fingerprint(steady func(string) string, facts ...any) string {
	// The facts came out of JSON, so they marshal.
	identity, _ := json.Marshal(facts)
	sum := sha256.Sum256([]byte(steady(string(identity))))
	return fmt.Sprintf("fp-%x", sum[:8])
}

func (s subject) entry(code string) config.Entry {
	return config.Entry{Rule: s.Rule, Stack: s.Stack, Address: s.Address, Fingerprint: s.Fingerprint, Former: s.former, Code: code}
}
