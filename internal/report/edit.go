package report

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// Sensitive is printed in place of a secret.
const Sensitive = "(sensitive)"

// Edit is one attribute's change, as far as a report may print it.
type Edit struct {
	Attribute string `json:"attribute"`
	// Place is Attribute with the name of each repeated block, as in "rke_config.machine_pools[work].quantity".
	Place  string `json:"place,omitempty"`
	Before Value  `json:"before,omitzero"`
	After  Value  `json:"after,omitzero"`
	// BeforeName and AfterName are what people call the object whose id is the value.
	BeforeName string `json:"before_name,omitempty"`
	AfterName  string `json:"after_name,omitempty"`
	// From names the blocks that a value comes from, if it is not known until apply.
	From []string `json:"from,omitempty"`
	// Default is true for a new object's value that the configuration leaves to the provider.
	Default bool `json:"default,omitzero"`
	// Hidden stands in for both sides of a secret or a marked value. Added and Removed then say if one side is absent.
	Hidden  bool `json:"hidden,omitzero"`
	Added   bool `json:"added,omitzero"`
	Removed bool `json:"removed,omitzero"`
}

// SameResult is true if both edits leave the same attribute with the same value, as far as reports can tell.
func (e Edit) SameResult(other Edit) bool {
	return e.Attribute == other.Attribute && e.Place == other.Place && e.After == other.After &&
		e.Hidden == other.Hidden && e.Removed == other.Removed && slices.Equal(e.From, other.From)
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
