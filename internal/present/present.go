// Package present puts what rules and the account say into the report's terms: with a line in the
// source, a fingerprint, and no secret.
package present

import (
	"cmp"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
	"github.com/cattleguard/cattleguard/internal/stack"
)

// Presenter serves the stacks of one server. A rule.Ref indexes into them.
type Presenter struct {
	stacks  []*stack.Stack
	vault   *secret.Vault
	changes map[rule.Ref]*plan.Change
	// marked holds the strings that the plans mark as sensitive, however short.
	marked map[string]bool
}

// New returns the presenter for some stacks.
func New(stacks []*stack.Stack, vault *secret.Vault) *Presenter {
	p := &Presenter{stacks, vault, map[rule.Ref]*plan.Change{}, map[string]bool{}}
	for i, s := range stacks {
		for _, change := range s.Plan.Changes {
			p.index(i, change)
		}
		for _, change := range s.Plan.Infrastructure.Changes() {
			p.changes[rule.RefOf(i, change)] = cmp.Or(p.changes[rule.RefOf(i, change)], change)
		}
	}
	return p
}

func (p *Presenter) index(planIndex int, change *plan.Change) {
	p.changes[rule.RefOf(planIndex, change)] = change
	// A team's rule names only the address, which may have nothing but a deposed object.
	byAddress := rule.Ref{Plan: planIndex, Address: change.Address}
	p.changes[byAddress] = cmp.Or(p.changes[byAddress], change)
	for _, values := range change.Marked {
		for _, value := range values {
			p.marked[value] = value != ""
		}
	}
}

// name makes a single value fit to print.
func (p *Presenter) name(value string) string {
	if p.marked[value] {
		value = p.vault.Conceal(value)
	}
	return p.vault.Display(value)
}

func (p *Presenter) texts(texts []string) (shown []string) {
	for _, text := range texts {
		shown = append(shown, p.vault.Display(text))
	}
	return shown
}

// value makes decoded JSON fit to print, and reports whether that hid any of it.
func (p *Presenter) value(value any) (shown any, hidden bool) {
	inner := func(value any) any {
		shown, hid := p.value(value)
		hidden = hidden || hid
		return shown
	}
	switch value := value.(type) {
	case string:
		text := p.name(value)
		// A URL that has lost only its credentials is still worth showing.
		isReadable := secret.WithoutDigests(value) == value && text == secret.WithoutDigests(p.vault.ScrubURLs(value))
		return text, !isReadable
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = inner(item)
		}
		return items, hidden
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, field := range value {
			name, _ := inner(key).(string)
			fields[name] = inner(field)
		}
		return fields, hidden
	}
	return value, false
}
