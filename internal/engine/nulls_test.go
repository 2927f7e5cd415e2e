package engine

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/cattleguard/cattleguard/internal/rule"
)

func TestNullsInListsCrashNoRule(t *testing.T) {
	eachRule(t, func(t *testing.T, r *rule.Rule) {
		var cases map[string]json.RawMessage
		evaluateRego(t, `data.cattleguard.rules["`+r.ID+`_test"].cases`, &cases)
		for name, written := range cases {
			var c regoCase
			if err := json.Unmarshal(written, &c); err != nil {
				t.Fatal(err)
			}
			for _, changes := range c.Input.Changes {
				for _, change := range changes {
					withNulls(change.Before)
					withNulls(change.After)
				}
			}
			if err := wholeEngine().Try(t.Context(), r, c.Input, nil).Err; err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

// withNulls ends every list of strings with a null. Terraform allows none in a list of blocks.
func withNulls(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			value[key] = withNulls(member)
		}
	case []any:
		for i, member := range value {
			value[i] = withNulls(member)
		}
		if slices.ContainsFunc(value, isString) {
			return append(value, nil)
		}
	}
	return value
}

func isString(value any) bool {
	_, is := value.(string)
	return is
}
