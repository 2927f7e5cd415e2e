package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// conftestQuery collects a set's results, and the names that conftest's exception rule lets off.
func conftestQuery(name string) string {
	return fmt.Sprintf(`result := {"value": [v | v := data.main.%s], "exceptions": [e | e := data.main.exception[_][_]]}`, name)
}

type conftestAnswer struct {
	// Value is empty if the set is undefined.
	Value      []any    `json:"value"`
	Exceptions []string `json:"exceptions"`
}

func (a conftestAnswer) findings(set string) ([]Finding, error) {
	parts := rule.ConftestSet.FindStringSubmatch(set)
	if len(a.Value) == 0 || slices.Contains(a.Exceptions, parts[2]) {
		return nil, nil
	}
	severity := map[string]report.Severity{"deny": "error", "violation": "error", "warn": "warning"}[parts[1]]
	var findings []Finding
	for _, result := range conftestResults(a.Value[0], set) {
		fields, isObject := result.(map[string]any)
		if isObject {
			result = fields["msg"]
		}
		message, _ := result.(string)
		if message == "" {
			return nil, errors.New("a result must be a string, or an object with msg")
		}
		address, _ := fields["address"].(string)
		// The message is all that tells one result from another.
		findings = append(findings, Finding{Severity: severity, Ref: rule.Ref{Address: address}, Message: message, Loses: []any{message}})
	}
	return findings, nil
}

// conftestResults takes a set of results, or what `deny[msg] if` and `deny if` make in its place.
func conftestResults(value any, name string) (results []any) {
	switch value := value.(type) {
	case []any:
		return value
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			results = append(results, key)
		}
		return results
	case bool:
		if value {
			return []any{name + " is true"}
		}
		return nil
	}
	return []any{value}
}
