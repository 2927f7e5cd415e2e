package policy

import (
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"
)

// Rules join by id through partial rules such as `_users[id] contains name`. In OPA that is
// quadratic twice over: each lookup of a key runs the rule's body again, and each new key is compared
// with all the others. So the built-in ones are rewritten, with the same meaning, as
//
//	_users__entries contains [true, id, name] if ...
//	_users := cattleguard.index(_users__entries)
//
// where the first element tells a set's member from a plain value.

var indexBuiltin = &ast.Builtin{Name: "cattleguard.index", Decl: types.NewFunction(types.Args(types.SetOfAny), types.A)}

func init() {
	ast.RegisterBuiltin(indexBuiltin)
	topdown.RegisterBuiltinFunc(indexBuiltin.Name, func(_ topdown.BuiltinContext, operands []*ast.Term, done func(*ast.Term) error) error {
		entries, isSet := operands[0].Value.(ast.Set)
		if !isSet {
			return errConflict
		}
		index, err := buildIndex(entries.Slice(), 1)
		if err != nil {
			return err
		}
		return done(index)
	})
}

var errConflict = errors.New("an index has two values for one key")

// buildIndex nests entries by their elements from depth on. They come sorted, so equal keys are neighbours.
func buildIndex(entries []*ast.Term, depth int) (*ast.Term, error) {
	element := func(entry *ast.Term, at int) *ast.Term { return entry.Get(ast.InternedTerm(at)) }
	isLeaf := func(entry *ast.Term) bool { return element(entry, depth+1) == nil }
	if slices.ContainsFunc(entries, isLeaf) {
		members := ast.NewSet()
		for _, entry := range entries {
			if element(entry, depth) == nil || !isLeaf(entry) || element(entry, 0).Value == ast.Boolean(false) && len(entries) > 1 {
				return nil, errConflict
			}
			members.Add(element(entry, depth))
		}
		if element(entries[0], 0).Value == ast.Boolean(false) {
			return element(entries[0], depth), nil
		}
		return ast.NewTerm(members), nil
	}
	index := ast.NewObject()
	for len(entries) > 0 {
		key, end := element(entries[0], depth), 1
		for end < len(entries) && element(entries[end], depth).Equal(key) {
			end++
		}
		if index.Get(key) != nil {
			return nil, errConflict
		}
		inner, err := buildIndex(entries[:end], depth+1)
		if err != nil {
			return nil, err
		}
		index.Insert(key, inner)
		entries = entries[end:]
	}
	return ast.NewTerm(index), nil
}

// answerSets are what the engine reads of a rule.
var answerSets = []string{"findings", "unverified", "decided"}

func rewriteIndexes(module *ast.Module) {
	rewritten := map[string]bool{}
	for _, rule := range slices.Clone(module.Rules) {
		head, name := rule.Head, headName(rule)
		keys, isMember := head.Ref()[1:], head.RuleKind() == ast.MultiValue
		if len(keys) == 0 && !isMember || slices.Contains(answerSets, name) {
			continue
		}
		entries := ast.VarTerm(name + "__entries").SetLocation(head.Location)
		entry, whole := head.Key, entries
		if len(keys) > 0 {
			if !isMember {
				entry = head.Value
			}
			entry = ast.ArrayTerm(slices.Concat([]*ast.Term{ast.BooleanTerm(isMember)}, keys, []*ast.Term{entry})...).SetLocation(head.Location)
			whole = indexBuiltin.Call(entries).SetLocation(head.Location)
		}
		rule.Head = &ast.Head{Reference: ast.Ref{entries}, Key: entry, Location: head.Location}
		if !rewritten[name] {
			rewritten[name] = true
			module.Rules = append(module.Rules, &ast.Rule{
				Head:   &ast.Head{Reference: head.Ref()[:1], Value: whole, Location: head.Location},
				Body:   ast.NewBody(ast.NewExpr(ast.BooleanTerm(true)).SetLocation(head.Location)),
				Module: module, Location: rule.Location,
			})
		}
	}
}
