package engine

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/rule"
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

// World is one server's live state, and all the plans of a run that change it.
type World struct {
	Plans []*plan.Plan
	// Stacks has each plan's stack.
	Stacks []string
	Server Server
	Live   map[string]rancher.List
	// Releases has what Helm will do for each change.
	Releases Releases
}

// Document returns what a team's rules see of one plan, with the lookups that the tasks read.
func (w *World) Document(index int, tasks []rule.Task, vault *secret.Vault) (json.RawMessage, error) {
	own := slices.DeleteFunc(slices.Clone(tasks), func(task rule.Task) bool { return !slices.Contains(task.Plans, index) })
	requests := rule.Requests(own...)
	own = slices.DeleteFunc(own, func(task rule.Task) bool { return task.Rule.IsBuiltIn() })
	team := newView(w, vault, false)
	return team.printable(team.input([]int{index}, requests, own...))
}

// WholePlan returns what conftest policies see of one plan.
func (w *World) WholePlan(index int, vault *secret.Vault) (json.RawMessage, error) {
	team := newView(w, vault, false)
	return team.printable(team.whole(index))
}

// printable also hides the copies of secrets that could as well be names, as all output does.
func (v *view) printable(input ast.Value) (json.RawMessage, error) {
	hide := func(text string) string {
		if v.readable[text] {
			return text
		}
		return v.vault.Scrub(text)
	}
	hunted := (&encoder{hide: hide, hideKey: v.vault.ScrubURLs, strings: map[string]*ast.Term{}}).term(ast.MustJSON(input))
	return json.Marshal(ast.MustJSON(hunted.Value))
}

// view is a world as OPA's values, each part converted once. A sealed view has digests for marked
// values, and for the copies of secrets.
type view struct {
	*World
	*encoder
	// vault is nil unless the view is sealed.
	vault *secret.Vault
	// structure converts what no secret may alter: keys, types, addresses and actions.
	structure *encoder
	// forBuiltIn adds the normal forms, which are no part of what a team's rules are promised.
	forBuiltIn bool
	pools      *poolEncoder
	flags      *flagEncoder
	// readable has the Helm values and manifests that the view shows, which are scrubbed already.
	readable map[string]bool

	changes map[int][]*ast.Term
	lists   map[string]*ast.Term
	wholes  map[int]ast.Value
	// allChanges and allPlans serve every rule that sees the whole world.
	allChanges, allPlans, allInfrastructure *ast.Term
}

func newView(world *World, vault *secret.Vault, forBuiltIn bool) *view {
	v := &view{
		World: world, vault: vault, forBuiltIn: forBuiltIn, structure: &encoder{strings: map[string]*ast.Term{}},
		changes: map[int][]*ast.Term{}, lists: map[string]*ast.Term{}, wholes: map[int]ast.Value{}, readable: map[string]bool{},
	}
	if v.encoder = v.structure; vault != nil {
		v.encoder = &encoder{hide: v.show, strings: map[string]*ast.Term{}}
	}
	v.pools, v.flags = newPoolEncoder(v.encoder), newFlagEncoder(v.encoder, v.structure)
	return v
}

// show gives a string as a sealed view has it. A team's rules get a Helm document in the place of its digest.
func (v *view) show(text string) string {
	if !v.forBuiltIn {
		if document, isReadable := v.vault.Readable(text); isReadable {
			v.readable[document] = true
			return document
		}
	}
	return v.vault.ScrubDistinct(text)
}

// inputFor gives a rule only the lookups that it declares.
func (v *view) inputFor(task rule.Task) ast.Value {
	if task.Rule.IsBuiltIn() {
		// A stack that has the rule off still changes the world that the others are judged in.
		everywhere := []rule.Task{task}
		if len(task.Plans) < len(v.Plans) {
			everywhere = rule.Tasks([]*rule.Rule{task.Rule}, v.Plans, nil)
		}
		return v.input(nil, rule.Requests(task), everywhere...)
	}
	return v.input(task.Plans, rule.Requests(task), task)
}

// input has the changes of one plan, or with no index those of all.
func (v *view) input(only []int, requests []rancher.Request, tasks ...rule.Task) ast.Value {
	live := object{}
	for _, request := range requests {
		live[request.Key()] = v.list(request.Key())
	}
	if v.allPlans == nil {
		v.allPlans = v.term(mapSlice(v.Plans, v.planFields))
	}
	fields := object{
		"version": float64(InputVersion), "live": live, "plans": v.allPlans, "selected": v.selected(tasks),
		"server": object{"mode": v.structure.text(string(v.Server.Mode)), "version": v.Server.Version, "mismatch": v.Server.Mismatch},
	}
	if only != nil {
		fields["stack"], fields["plan"] = v.structure.text(v.Stacks[only[0]]), v.allPlans.Get(ast.InternedTerm(only[0]))
		fields["changes"] = v.changesOf(only[0], only[0]+1)
		return v.term(fields).Value
	}
	if v.allChanges == nil {
		v.allChanges = v.changesOf(0, len(v.Plans))
	}
	fields["changes"], fields["infrastructure"] = v.allChanges, v.infrastructure()
	return v.term(fields).Value
}

func (v *view) whole(index int) ast.Value {
	if v.wholes[index] == nil {
		v.wholes[index] = v.wholeTerm("", v.Plans[index].Whole).Value
	}
	return v.wholes[index]
}

// The members of Terraform's own format that hold a resource's or a variable's values.
var valueMembers = []string{"before", "after", "values", "value", "constant_value", "default", "importing", "identity", "before_identity", "after_identity"}

// wholeTerm hides copies in values only, and leaves the plan's structure as it is.
func (v *view) wholeTerm(name string, value any) *ast.Term {
	switch value := value.(type) {
	case object:
		if _, isState := value["root_module"]; isState || !slices.Contains(valueMembers, name) {
			members := make(object, len(value))
			for key, member := range value {
				members[key] = v.wholeTerm(key, member)
			}
			return v.term(members)
		}
	case []any:
		if !slices.Contains(valueMembers, name) {
			return v.term(mapSlice(value, func(item any) any { return v.wholeTerm(name, item) }))
		}
	}
	if slices.Contains(valueMembers, name) {
		return v.term(value)
	}
	return v.structure.term(value)
}

func (v *view) changesOf(from, to int) *ast.Term {
	byType := map[string][]*ast.Term{}
	for index := from; index < to; index++ {
		for i, term := range v.planChanges(index) {
			resourceType := v.Plans[index].Changes[i].Type
			byType[resourceType] = append(byType[resourceType], term)
		}
	}
	fields := object{}
	for resourceType, terms := range byType {
		fields[resourceType] = ast.ArrayTerm(terms...)
	}
	return v.term(fields)
}

// selected lists the changes that the tasks' triggers chose, in the plans' order.
func (v *view) selected(tasks []rule.Task) *ast.Term {
	chosen, plans := map[rule.Ref]rule.Scope{}, map[int]bool{}
	for _, task := range tasks {
		maps.Copy(chosen, task.Selected())
		for _, index := range task.Plans {
			plans[index] = true
		}
	}
	var terms []*ast.Term
	for _, index := range slices.Sorted(maps.Keys(plans)) {
		for i, change := range v.Plans[index].Changes {
			if _, isChosen := chosen[rule.RefOf(index, change)]; isChosen {
				terms = append(terms, v.planChanges(index)[i])
			}
		}
	}
	return ast.ArrayTerm(terms...)
}

// planChanges has a term for each of a plan's changes, in their order.
func (v *view) planChanges(index int) []*ast.Term {
	if v.changes[index] == nil {
		p := v.Plans[index]
		if v.vault != nil {
			p = p.Seal()
		}
		for _, change := range p.Changes {
			v.changes[index] = append(v.changes[index], v.change(index, change))
		}
	}
	return v.changes[index]
}

func (v *view) change(index int, c *plan.Change) *ast.Term {
	before, after := v.term(c.Before), maps.Clone(c.After)
	for name := range c.Unchanged {
		after[name] = before.Get(v.structure.text(name))
	}
	passwordLength, passwordIsName := c.PasswordLength, c.PasswordIsName
	// No built-in rule's words may tell of a password.
	if v.vault != nil && v.forBuiltIn {
		passwordLength, passwordIsName = 0, false
	}
	fields := object{
		"plan": float64(index), "removed_from": c.RemovedFrom, "stack": v.Stacks[index],
		"address": c.Address, "block": c.Block, "type": c.Type, "action": string(c.Action), "create_first": c.CreateFirst,
		"reason": c.Reason, "deposed": c.Deposed, "moved_from": c.MovedFrom, "importing": c.Importing,
		"id": v.text(c.ID), "cluster": v.text(c.Cluster), "before": before, "after": v.term(after), "config": v.literals(c.Config),
		"changed": c.Changed, "drifted": c.Drifted, "opaque": c.Opaque, "replace_paths": c.ReplacePaths,
		"sources": c.Sources, "depends_on": c.DependsOn, "credential_of": c.CredentialOf,
		"outlines":        object{"before": v.documents(c.Outlines.Before), "after": v.documents(c.Outlines.After)},
		"password_length": float64(passwordLength), "password_is_name": passwordIsName,
		"content": object{"oversized": c.Content.Oversized, "not_base64": c.Content.NotBase64, "not_json": c.Content.NotJSON},
	}
	if v.forBuiltIn && c.Type == "rancher2_cluster_v2" {
		fields["restored"] = v.structure.term(c.Restored)
		before, after := c.Settings()
		fields["settings"] = v.term(object{"before": settingsFields(before), "after": settingsFields(after)})
		fields["flags"] = object{"before": v.flags.lists(c.Before, before), "after": v.flags.lists(c.After, after)}
	}
	if releases := v.releasesOf(index, c); releases != nil {
		fields["releases"] = releases
	}
	if v.forBuiltIn && c.HasPools() {
		fields["pools"] = v.pools.ofChange(c)
	}
	return v.structure.term(fields)
}

// settingsFields has null for a document that cannot be read.
func settingsFields(s plan.Settings) object {
	document := func(keys object) any {
		if keys == nil {
			return nil
		}
		return keys
	}
	return object{"global": document(s.Global), "malformed": s.Malformed, "selectors": mapSlice(s.Selectors, func(selector plan.Selector) any {
		return object{"config": document(selector.Config), "machines": selector.Machines}
	})}
}

// literals hides a literal that is a secret however short it is, since Terraform marks none of them.
func (v *view) literals(config object) *ast.Term {
	if v.vault == nil {
		return v.term(config)
	}
	hide := func(text string) string { return v.show(v.vault.Conceal(text)) }
	return (&encoder{hide: hide, strings: map[string]*ast.Term{}}).term(config)
}

// documents lists each path's outlines by position, with null for a string that needs none.
func (v *view) documents(outlines plan.Documents) *ast.Term {
	byPath := object{}
	for path, byPosition := range outlines {
		if !v.forBuiltIn && plan.IsHelmOutline(path) {
			continue
		}
		documents := make([]any, slices.Max(slices.Collect(maps.Keys(byPosition)))+1)
		for position, document := range byPosition {
			documents[position] = document
		}
		byPath[path] = documents
	}
	return v.term(byPath)
}

func (v *view) planFields(p *plan.Plan) any {
	return v.structure.term(object{
		"errored": p.Errored, "terraform_version": p.TerraformVersion, "provider_version": p.ProviderVersion,
		"deferred_reads": p.DeferredReads, "opentofu": p.OpenTofu, "other_creations": p.OtherCreations,
		"deferred": mapSlice(p.Deferred, func(d plan.Deferred) any { return object{"address": d.Address, "reason": d.Reason} }),
		"state": mapSlice(p.State, func(r plan.Resource) any {
			return object{"address": r.Address, "type": r.Type, "values": v.term(r.Values), "config": v.literals(r.Config)}
		}),
	})
}

func (v *view) list(key string) *ast.Term {
	if v.lists[key] == nil {
		list := v.Live[key]
		if v.forBuiltIn {
			list.Items = v.pools.withPools(key, list.Items)
		}
		v.lists[key] = v.term(object{
			"status": v.structure.text(string(list.Status)), "reason": list.Reason, "items": list.Items,
			"outdated": list.Outdated, "edition": float64(list.Edition),
		})
	}
	return v.lists[key]
}
