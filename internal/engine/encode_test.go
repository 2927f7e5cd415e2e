package engine

import (
	"encoding/json"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/crash"
)

func TestOnlyEqualValuesShareATerm(t *testing.T) {
	e := &encoder{strings: map[string]*ast.Term{}}
	pool := func() object { return object{"name": "work", "count": 3, "roles": []string{"worker"}} }
	if first, second := e.term(pool()), e.term(pool()); first != second {
		t.Error("equal objects have a term each")
	}
	// The values of each line have one hash.
	for _, value := range []any{
		[]any{"a", "b"}, []any{"b", "a"},
		object{"before": "a", "after": "b"}, object{"before": "b", "after": "a"},
		[]any{1}, []any{json.Number("1.0")}, []any{1, 0},
	} {
		if got, want := must(json.Marshal(must(ast.JSON(e.term(value).Value)))), must(json.Marshal(value)); string(got) != string(want) {
			t.Errorf("%s is encoded as %s", want, got)
		}
	}
}

func TestAnUnknownTypeIsNeverTakenForNull(t *testing.T) {
	var err error
	func() {
		defer crash.Catch(&err)
		(&encoder{}).term(struct{}{})
	}()
	if err == nil {
		t.Error("a struct is encoded")
	}
}
