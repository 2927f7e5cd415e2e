// Package regotree stores compiled Rego rules in a form that loads in a fraction of the time that
// parsing and compiling them takes. OPA's own JSON for a rule is slower to load than its source.
//
// The form is one line of tokens with tabs between them, in prefix order. A token is a kind, then a
// scalar's text or the number of parts that follow.
package regotree

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// The kinds of token.
const (
	kindList    = '#'
	kindRule    = 'R'
	kindDefault = 'D'

	kindNot   = '!'
	kindTerm  = '='
	kindCall  = '('
	kindEvery = '&'

	kindNull     = '0'
	kindBoolean  = 'b'
	kindNumber   = 'n'
	kindString   = 's'
	kindVar      = 'v'
	kindRef      = '.'
	kindArray    = '['
	kindSet      = '{'
	kindObject   = ':'
	kindArrayOf  = 'A'
	kindSetOf    = 'S'
	kindObjectOf = 'O'
)

// Encode writes rules that have been through the compiler. It refuses syntax that it cannot store.
func Encode(rules []*ast.Rule) (string, error) {
	e := &encoder{}
	e.rules(rules)
	return strings.Join(e.tokens, "\t"), e.err
}

type encoder struct {
	tokens []string
	err    error
}

func (e *encoder) token(kind byte, text string) { e.tokens = append(e.tokens, string(kind)+text) }

func (e *encoder) refuse(node fmt.Stringer) { e.err = fmt.Errorf("cannot store %s", node) }

// optional gives a list of one item or none.
func optional[T any](item *T) []*T {
	if item == nil {
		return nil
	}
	return []*T{item}
}

func (e *encoder) rules(rules []*ast.Rule) {
	e.token(kindList, strconv.Itoa(len(rules)))
	for _, rule := range rules {
		kind := byte(kindRule)
		if rule.Default {
			kind = kindDefault
		}
		e.token(kind, strconv.Itoa(rule.Location.Row))
		for _, terms := range [][]*ast.Term{rule.Head.Ref(), rule.Head.Args, optional(rule.Head.Key), optional(rule.Head.Value)} {
			e.terms(kindList, terms...)
		}
		e.body(rule.Body)
		e.rules(optional(rule.Else))
	}
}

func (e *encoder) body(body ast.Body) {
	e.token(kindList, strconv.Itoa(len(body)))
	for _, expr := range body {
		if len(expr.With) > 0 {
			e.refuse(expr)
		}
		if expr.Negated {
			e.token(kindNot, "")
		}
		switch terms := expr.Terms.(type) {
		case *ast.Term:
			e.terms(kindTerm, terms)
		case []*ast.Term:
			e.terms(kindCall, terms...)
		case *ast.Every:
			e.terms(kindEvery, terms.Key, terms.Value, terms.Domain)
			e.body(terms.Body)
		default:
			e.refuse(expr)
		}
	}
}

func (e *encoder) terms(kind byte, terms ...*ast.Term) {
	e.token(kind, strconv.Itoa(len(terms)))
	for _, term := range terms {
		e.term(term)
	}
}

func (e *encoder) term(term *ast.Term) {
	var parts []*ast.Term
	switch value := term.Value.(type) {
	case ast.Null:
		e.token(kindNull, "")
	case ast.Boolean:
		e.token(kindBoolean, value.String())
	case ast.Number:
		e.token(kindNumber, string(value))
	case ast.String:
		e.token(kindString, strconv.Quote(string(value)))
	case ast.Var:
		e.token(kindVar, string(value))
	case ast.Ref:
		e.terms(kindRef, value...)
	case *ast.Array:
		value.Foreach(func(item *ast.Term) { parts = append(parts, item) })
		e.terms(kindArray, parts...)
	case ast.Set:
		e.terms(kindSet, value.Slice()...)
	case ast.Object:
		value.Foreach(func(key, item *ast.Term) { parts = append(parts, key, item) })
		e.terms(kindObject, parts...)
	case *ast.ArrayComprehension:
		e.terms(kindArrayOf, value.Term)
		e.body(value.Body)
	case *ast.SetComprehension:
		e.terms(kindSetOf, value.Term)
		e.body(value.Body)
	case *ast.ObjectComprehension:
		e.terms(kindObjectOf, value.Key, value.Value)
		e.body(value.Body)
	default:
		e.refuse(term)
	}
}
