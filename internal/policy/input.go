package policy

import (
	"encoding/json"
	"maps"
	"strconv"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// InputVersion changes only if a field of the policy input goes or changes its meaning.
const InputVersion = 1

// Server is what rules know about the source of live state.
type Server struct {
	Mode    rancher.Mode `json:"mode"`
	Version string       `json:"version"`
	// Mismatch says why the changes may be meant for another server, and is otherwise empty.
	Mismatch string `json:"mismatch"`
}

// Input is everything that rules see for one plan.
type Input struct {
	Stack  string
	Plan   *plan.Plan
	Server Server
	Live   map[string]rancher.List
}

// Encoder turns inputs into OPA's values. Every string passes through the vault on the way, the
// server's too, so a secret that is also a name reads the same on both sides and joins still work.
type Encoder struct {
	vault   *secret.Vault
	strings map[string]*ast.Term
	// lists holds converted live state, which all the plans of a run share.
	lists map[string]*ast.Term
}

// NewEncoder returns an encoder for one run, all of whose secrets are in vault.
func NewEncoder(vault *secret.Vault) *Encoder {
	return &Encoder{vault: vault, strings: map[string]*ast.Term{}, lists: map[string]*ast.Term{}}
}

type object = map[string]any

// Document returns the input as JSON, exactly as rules see it.
func (e *Encoder) Document(input Input) (json.RawMessage, error) {
	return json.Marshal(ast.MustJSON(e.encode(input).Value))
}

// WholePlan returns what conftest policies see.
func (e *Encoder) WholePlan(p *plan.Plan) (json.RawMessage, error) {
	return json.Marshal(ast.MustJSON(e.term(p.Whole).Value))
}

func (e *Encoder) encode(input Input) *ast.Term {
	// The two halves are about the same size, and each has an encoder to itself.
	changes, live := object{}, object{}
	var halves sync.WaitGroup
	halves.Go(func() {
		own := NewEncoder(e.vault)
		for resourceType, ofType := range changesByType(input.Plan.Changes) {
			changes[resourceType] = own.term(mapSlice(ofType, own.changeFields))
		}
	})
	for key, list := range input.Live {
		live[key] = e.list(key, list)
	}
	halves.Wait()
	p := input.Plan
	return e.term(object{
		"version": float64(InputVersion), "stack": input.Stack, "changes": changes, "live": live,
		"server": object{"mode": string(input.Server.Mode), "version": input.Server.Version, "mismatch": input.Server.Mismatch},
		"plan": object{
			"errored": p.Errored, "terraform_version": p.TerraformVersion, "provider_version": p.ProviderVersion,
			"deferred_reads": p.DeferredReads,
			"deferred":       mapSlice(p.Deferred, func(d plan.Deferred) any { return object{"address": d.Address, "reason": d.Reason} }),
			"state": mapSlice(p.State, func(r plan.Resource) any {
				return object{"address": r.Address, "type": r.Type, "values": r.Values, "config": r.Config}
			}),
		},
	})
}

func (e *Encoder) changeFields(c *plan.Change) any {
	before, after := e.term(c.Before), maps.Clone(c.After)
	for name := range c.Unchanged {
		after[name] = before.Get(e.text(name))
	}
	return object{
		"address": c.Address, "block": c.Block, "type": c.Type, "action": string(c.Action), "create_first": c.CreateFirst,
		"reason": c.Reason, "deposed": c.Deposed, "moved_from": c.MovedFrom, "importing": c.Importing,
		"id": c.ID, "cluster": c.Cluster, "before": before, "after": after, "config": c.Config,
		"changed": c.Changed, "drifted": c.Drifted, "opaque": c.Opaque, "replace_paths": c.ReplacePaths,
		"sources": c.Sources, "depends_on": c.DependsOn, "credential_of": c.CredentialOf,
	}
}

func (e *Encoder) list(key string, list rancher.List) *ast.Term {
	convert := func() *ast.Term {
		return e.term(object{"status": string(list.Status), "reason": list.Reason, "items": list.Items})
	}
	if len(list.Items) == 0 {
		return convert()
	}
	if e.lists[key] == nil {
		e.lists[key] = convert()
	}
	return e.lists[key]
}

// term gives an absent map as {} and an absent list as [], so that rules need not test for null.
func (e *Encoder) term(value any) *ast.Term {
	switch value := value.(type) {
	case *ast.Term:
		return value
	case string:
		return e.text(value)
	case bool:
		return ast.InternedTerm(value)
	case float64:
		return ast.NumberTerm(json.Number(strconv.FormatFloat(value, 'f', -1, 64)))
	case json.Number:
		return ast.NumberTerm(value)
	case []any:
		return arrayTerm(e, value)
	case []string:
		return arrayTerm(e, value)
	case object:
		return objectTerm(e, value)
	case map[string]object:
		return objectTerm(e, value)
	case map[string]bool:
		return objectTerm(e, value)
	case map[string]string:
		return objectTerm(e, value)
	case map[string][]string:
		return objectTerm(e, value)
	}
	return ast.InternedNullTerm
}

func (e *Encoder) text(value string) *ast.Term {
	term, ok := e.strings[value]
	if !ok {
		term = ast.StringTerm(e.vault.Scrub(value))
		e.strings[value] = term
	}
	return term
}

func arrayTerm[T any](e *Encoder, items []T) *ast.Term {
	if len(items) == 0 {
		return ast.InternedEmptyArray
	}
	terms := make([]*ast.Term, len(items))
	for i, item := range items {
		terms[i] = e.term(item)
	}
	return ast.ArrayTerm(terms...)
}

func objectTerm[T any](e *Encoder, fields map[string]T) *ast.Term {
	if len(fields) == 0 {
		return ast.InternedEmptyObject
	}
	pairs := make([][2]*ast.Term, 0, len(fields))
	for name, field := range fields {
		pairs = append(pairs, [2]*ast.Term{e.text(name), e.term(field)})
	}
	return ast.ObjectTerm(pairs...)
}

func mapSlice[T any](items []T, convert func(T) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
