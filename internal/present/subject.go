package present

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Subject is what a finding or a gap is about, with what it takes to find its waiver.
type Subject struct {
	report.Subject
	In *stack.Stack
	// RealAddress differs from Address where a secret in its key is hidden.
	RealAddress string
	// Loose is the fingerprint that the first release gave. Unsealed is the one made from marked values
	// as they are, which could be guessed from it. Stored waivers have these, and no report may.
	Loose, Unsealed string
}

// repetitionReasons say that an instance goes because of the attribute that repeats its block.
var repetitionReasons = map[string]string{"delete_because_each_key": "for_each", "delete_because_count_index": "count"}

func (p *Presenter) subject(r *rule.Rule, found engine.Finding) Subject {
	s, change := p.stacks[found.Plan], cmp.Or(p.changes[found.Ref], &plan.Change{})
	about := Subject{Subject: report.Subject{Rule: r.ID, Stack: s.Name, Address: p.vault.Display(found.Address)}, In: s, RealAddress: found.Address}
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
	about.Unsealed = fingerprint(secret.WithoutDigests, s.Name, r.ID, found.Address, found.Deposed, change.Cluster, change.ID, loses)
	if found.LosesSealed != nil {
		loses = found.LosesSealed
	}
	if loses, _ = p.value(loses); found.LosesSealed != nil {
		loses = sorted(loses)
	}
	about.Fingerprint = fingerprint(p.vault.Display, s.Name, r.ID, about.Address, found.Deposed, p.name(change.Cluster), p.name(change.ID), loses)
	about.Sealed = about.Fingerprint != about.Unsealed
	// The first release knew an address by its current object alone.
	current := cmp.Or(p.changes[rule.Ref{Plan: found.Plan, Address: found.Address}], change)
	about.Loose = fingerprint(p.vault.Display, s.Name, r.ID, found.Address, current.ID, formerly)
	return about
}

// Joint is the subject of several findings as one. Its fingerprint covers exactly these members.
func Joint(members []Subject) Subject {
	joint := members[0]
	var shown, unsealed []any
	for _, member := range members {
		shown, unsealed = append(shown, member.Fingerprint), append(unsealed, member.Unsealed)
	}
	joint.Fingerprint, joint.Unsealed, joint.Loose = fingerprint(secret.WithoutDigests, shown...), fingerprint(secret.WithoutDigests, unsealed...), ""
	joint.Sealed = joint.Fingerprint != joint.Unsealed
	return joint
}

func fingerprint(steady func(string) string, facts ...any) string {
	sum := sha256.Sum256([]byte(steady(encoded(facts))))
	return fmt.Sprintf("fp-%x", sum[:8])
}

func encoded(value any) string {
	// The facts came out of JSON, so they marshal.
	text, _ := json.Marshal(value)
	return string(text)
}

// sorted orders every list in value, since a set of digests comes in another order in each run.
func sorted(value any) any {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = sorted(item)
		}
		slices.SortFunc(value, func(a, b any) int { return cmp.Compare(encoded(a), encoded(b)) })
	case map[string]any:
		for key, field := range value {
			value[key] = sorted(field)
		}
	}
	return value
}
