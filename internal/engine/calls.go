package engine

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

const (
	// rememberedCalls is how many calls about records are kept before they are all forgotten.
	rememberedCalls = 30_000
	// A record is an object or array with at most this many members, such as a change. A larger one is a lookup or an index.
	recordMembers = 64
)

// callCache is OPA's cache of one query's results, but it does not keep every call about a record until
// the query ends. Those took more memory than all else in a large plan, and few are asked for again.
// It is for built-in rules, which never use `with`.
type callCache struct {
	topdown.VirtualCache
	records topdown.VirtualCache
	count   int
}

func newCallCache() *callCache {
	return &callCache{VirtualCache: topdown.NewVirtualCache(), records: topdown.NewVirtualCache()}
}

func (c *callCache) Get(key ast.Ref) (*ast.Term, bool) {
	if isCallAboutRecord(key) {
		return c.records.Get(key)
	}
	return c.VirtualCache.Get(key)
}

func (c *callCache) Put(key ast.Ref, value *ast.Term) {
	if !isCallAboutRecord(key) {
		c.VirtualCache.Put(key, value)
		return
	}
	if c.count++; c.count%rememberedCalls == 0 {
		c.records = topdown.NewVirtualCache()
	}
	c.records.Put(key, value)
}

// The key of a call is the function's reference and then its arguments. That of a rule starts with the variable data.
func isCallAboutRecord(key ast.Ref) bool {
	_, isCall := key[0].Value.(ast.Ref)
	return isCall && slices.ContainsFunc(key[1:], func(argument *ast.Term) bool {
		switch members := argument.Value.(type) {
		case ast.Object:
			return members.Len() <= recordMembers
		case *ast.Array:
			return members.Len() <= recordMembers
		}
		return false
	})
}
