package regotree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Decode reads what Encode wrote, and trusts that it did. Errors in evaluation will name file.
func Decode(encoded, file string) []*ast.Rule {
	return (&decoder{rest: encoded, file: file}).rules()
}

type decoder struct {
	rest, file string
	// at is the current rule's location, which stands for all its parts.
	at *ast.Location
}

func (d *decoder) token() (kind byte, text string) {
	text, d.rest, _ = strings.Cut(d.rest, "\t")
	return text[0], text[1:]
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func repeat[T any](count string, read func() T) (items []T) {
	items = slices.Grow(items, number(count))
	for range number(count) {
		items = append(items, read())
	}
	return items
}

func list[T any](d *decoder, read func() T) []T {
	_, count := d.token()
	return repeat(count, read)
}

func first[T any](items []*T) *T {
	if len(items) == 0 {
		return nil
	}
	return items[0]
}

func (d *decoder) rules() []*ast.Rule { return list(d, d.rule) }

func (d *decoder) rule() *ast.Rule {
	kind, row := d.token()
	at := &ast.Location{File: d.file, Row: number(row)}
	d.at = at
	terms := func() []*ast.Term { return list(d, d.term) }
	head := &ast.Head{Reference: terms(), Args: terms(), Key: first(terms()), Value: first(terms()), Location: at}
	return &ast.Rule{Head: head, Body: d.body(), Else: first(d.rules()), Default: kind == kindDefault, Location: at}
}

func (d *decoder) body() ast.Body { return ast.NewBody(list(d, d.expr)...) }

func (d *decoder) expr() *ast.Expr {
	expr := &ast.Expr{Location: d.at}
	kind, count := d.token()
	if expr.Negated = kind == kindNot; expr.Negated {
		kind, count = d.token()
	}
	switch terms := repeat(count, d.term); kind {
	case kindTerm:
		expr.Terms = terms[0]
	case kindCall:
		expr.Terms = terms
	case kindEvery:
		expr.Terms = &ast.Every{Key: terms[0], Value: terms[1], Domain: terms[2], Body: d.body(), Location: d.at}
	}
	return expr
}

func (d *decoder) term() *ast.Term { return &ast.Term{Value: d.value(), Location: d.at} }

func (d *decoder) value() ast.Value {
	kind, text := d.token()
	switch kind {
	case kindNull:
		return ast.NullValue
	case kindBoolean:
		return ast.Boolean(text == "true")
	case kindNumber:
		return ast.Number(text)
	case kindString:
		text, _ = strconv.Unquote(text)
		return ast.String(text)
	case kindVar:
		return ast.Var(text)
	}
	parts := repeat(text, d.term)
	switch kind {
	case kindRef:
		return ast.Ref(parts)
	case kindArray:
		return ast.NewArray(parts...)
	case kindSet:
		return ast.NewSet(parts...)
	case kindArrayOf:
		return &ast.ArrayComprehension{Term: parts[0], Body: d.body()}
	case kindSetOf:
		return &ast.SetComprehension{Term: parts[0], Body: d.body()}
	case kindObjectOf:
		return &ast.ObjectComprehension{Key: parts[0], Value: parts[1], Body: d.body()}
	}
	object := ast.NewObject()
	for pair := range slices.Chunk(parts, 2) {
		object.Insert(pair[0], pair[1])
	}
	return object
}
