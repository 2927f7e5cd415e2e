package report

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// Edit is one attribute's change, as far as a report may print it.
type Edit struct {
	Attribute string `json:"attribute"`
	// Item is the pool's name, or the place of a repeated block.
	Item   string `json:"item,omitempty"`
	Before Value  `json:"before,omitzero"`
	After  Value  `json:"after,omitzero"`
	// From names the blocks that a value comes from, if it is not known until apply.
	From []string `json:"from,omitempty"`
	// Hidden stands in for both sides of a secret or a marked value.
	Hidden bool `json:"hidden,omitzero"`
}

// SameResult is true if both edits leave the same attribute with the same value, as far as reports can tell.
func (e Edit) SameResult(other Edit) bool {
	return e.Attribute == other.Attribute && e.Item == other.Item && e.After == other.After && e.Hidden == other.Hidden && slices.Equal(e.From, other.From)
}

// Value is compact JSON, and empty for a side that has no value.
type Value string

// ValueOf takes decoded JSON.
func ValueOf(decoded any) Value {
	if decoded == nil {
		return ""
	}
	// What was decoded can be encoded.
	text, _ := json.Marshal(decoded, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return Value(text)
}

// MarshalJSON gives the value itself, and not its text.
func (v Value) MarshalJSON() ([]byte, error) {
	return []byte(cmp.Or(v, "null")), nil
}

// UnmarshalJSON reads any value.
func (v *Value) UnmarshalJSON(text []byte) error {
	var decoded any
	err := json.Unmarshal(text, &decoded, textio.Lenient)
	*v = ValueOf(decoded)
	return err
}
