package engine

import (
	"encoding/json"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
)

type object = map[string]any

// encoder turns decoded JSON into OPA's values, which is much quicker than OPA's own way through JSON text.
type encoder struct {
	// hide, if set, rewrites each string but the keys.
	hide func(string) string
	// hideKey, if set as well, rewrites the keys.
	hideKey func(string) string
	strings map[string]*ast.Term
}

// term gives an absent map as {} and an absent list as [], so that rules need not test for null.
func (e *encoder) term(value any) *ast.Term {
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

func (e *encoder) text(value string) *ast.Term {
	term, ok := e.strings[value]
	if !ok {
		if term = ast.StringTerm(value); e.hide != nil {
			term = ast.StringTerm(e.hide(value))
		}
		e.strings[value] = term
	}
	return term
}

func (e *encoder) key(name string) *ast.Term {
	if e.hideKey != nil {
		name = e.hideKey(name)
	}
	if e.hide != nil {
		return ast.StringTerm(name)
	}
	return e.text(name)
}

func arrayTerm[T any](e *encoder, items []T) *ast.Term {
	if len(items) == 0 {
		return ast.InternedEmptyArray
	}
	terms := make([]*ast.Term, len(items))
	for i, item := range items {
		terms[i] = e.term(item)
	}
	return ast.ArrayTerm(terms...)
}

func objectTerm[T any](e *encoder, fields map[string]T) *ast.Term {
	if len(fields) == 0 {
		return ast.InternedEmptyObject
	}
	pairs := make([][2]*ast.Term, 0, len(fields))
	for name, field := range fields {
		pairs = append(pairs, [2]*ast.Term{e.key(name), e.term(field)})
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
