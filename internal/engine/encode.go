package engine

import (
	"encoding/json"
	"fmt"
	"slices"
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
	// A fleet's clusters repeat most of their values, so equal ones share a term. Arrays and objects go by their hash.
	numbers         map[json.Number]*ast.Term
	arrays, objects map[int]*ast.Term
}

// term gives an absent map as {} and an absent list as [], so that rules need not test for null.
func (e *encoder) term(value any) *ast.Term {
	switch value := value.(type) {
	case nil:
		return ast.InternedNullTerm
	case *ast.Term:
		return value
	case string:
		return e.text(value)
	case bool:
		return ast.InternedTerm(value)
	case int:
		return e.number(json.Number(strconv.Itoa(value)))
	case float64:
		return e.number(json.Number(strconv.FormatFloat(value, 'f', -1, 64)))
	case json.Number:
		return e.number(value)
	case []any:
		return arrayTerm(e, value)
	case []string:
		return arrayTerm(e, value)
	case []object:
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
	// A rule would take null for a value that is not set, and might find no harm.
	panic(fmt.Sprintf("the encoder does not know the type %T", value))
}

func (e *encoder) number(value json.Number) *ast.Term {
	if known := e.numbers[value]; known != nil {
		return known
	}
	return remember(&e.numbers, value, ast.NumberTerm(value))
}

func remember[K comparable](terms *map[K]*ast.Term, key K, term *ast.Term) *ast.Term {
	if *terms == nil {
		*terms = map[K]*ast.Term{}
	}
	(*terms)[key] = term
	return term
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
	terms, hash := make([]*ast.Term, len(items)), 0
	for i, item := range items {
		terms[i] = e.term(item)
		hash += terms[i].Hash()
	}
	if known := e.arrays[hash]; known != nil && holdsItems(known.Value.(*ast.Array), terms) {
		return known
	}
	return remember(&e.arrays, hash, ast.ArrayTerm(terms...))
}

func holdsItems(array *ast.Array, terms []*ast.Term) bool {
	if array.Len() != len(terms) {
		return false
	}
	for i, term := range terms {
		if array.Elem(i) != term {
			return false
		}
	}
	return true
}

func objectTerm[T any](e *encoder, fields map[string]T) *ast.Term {
	if len(fields) == 0 {
		return ast.InternedEmptyObject
	}
	pairs, hash := make([][2]*ast.Term, 0, len(fields)), 0
	for name, field := range fields {
		key, value := e.key(name), e.term(field)
		pairs, hash = append(pairs, [2]*ast.Term{key, value}), hash+key.Hash()+value.Hash()
	}
	if known := e.objects[hash]; known != nil && holdsPairs(known.Value.(ast.Object), pairs) {
		return known
	}
	return remember(&e.objects, hash, ast.ObjectTerm(pairs...))
}

func holdsPairs(fields ast.Object, pairs [][2]*ast.Term) bool {
	return fields.Len() == len(pairs) && !slices.ContainsFunc(pairs, func(pair [2]*ast.Term) bool { return fields.Get(pair[0]) != pair[1] })
}

func mapSlice[T any](items []T, convert func(T) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
