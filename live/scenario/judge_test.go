package scenario

import (
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/live/outcome"
)

func reportOf(t *testing.T, fields string) Report {
	t.Helper()
	report, err := ParseReport([]byte(`{"verdict": "fail", ` + fields + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func requireOne(t *testing.T, got Disagreements, piece string) {
	t.Helper()
	if len(got) != 1 || !strings.Contains(got[0], piece) {
		t.Errorf("got %q, want one disagreement with %q", got, piece)
	}
}

var rebuilt = map[string]outcome.PoolChange{"c/work": {From: 2, To: 2, Rebuilt: true}}

func TestAWrongPredictionIsCaught(t *testing.T) {
	finding := func(effect string) string {
		return `"findings": [{"severity": "error", "address": "a", "effect": "` + effect + `"}]`
	}
	for _, c := range []struct {
		report string
		seen   outcome.Outcome
		want   string
	}{
		{`"findings": []`, outcome.Outcome{Errors: []string{"422"}}, "predicts no refusal"},
		{finding("refused"), outcome.Outcome{}, "but the apply passed"},
		{finding("destroys"), outcome.Outcome{Created: []string{"a"}}, "nothing that the apply destroys"},
		{finding("weakens"), outcome.Outcome{}, "nothing that the apply weakens"},
		{finding("overwrites"), outcome.Outcome{}, "nothing that the apply overwrites"},
		{finding("rebuilds"), outcome.Outcome{}, "nothing that the apply rebuilds"},
		{finding("ignored"), outcome.Outcome{Pending: []string{"b"}}, "nothing that the apply ignored"},
		{`"findings": []`, outcome.Outcome{Stalled: map[string]string{"a": "not found"}}, "a cluster stalled"},
		{`"changes": [{"address": "a", "action": "update"}]`, outcome.Outcome{Gone: []string{"a"}}, "a is gone"},
		{`"clusters": []`, outcome.Outcome{Pools: rebuilt}, "machine deployments give"},
		{`"clusters": [{"machines": {"rebuilt": 3}}]`, outcome.Outcome{Pools: rebuilt}, "machine deployments give"},
	} {
		requireOne(t, JudgePrediction(reportOf(t, c.report), c.seen), c.want)
	}
}

func TestAnUnexpectedOutcomeIsCaught(t *testing.T) {
	for want, seen := range map[string]outcome.Outcome{
		"the apply failed": {Errors: []string{"422"}},
		"gone":             {Gone: []string{"a"}},
		"erased":           {Erased: map[string][]string{"a": {"spec.b"}}},
		"pools":            {Pools: rebuilt},
		"stalled":          {Stalled: map[string]string{"a": "not found"}},
		"observe.sh":       {Observed: []string{"a"}},
	} {
		requireOne(t, ExpectedOutcome{}.Judge(seen), want)
	}
	for want, expected := range map[string]ExpectedOutcome{
		"422":           {Refused: "422"},
		"created":       {Created: []string{"a"}},
		"spec.b = c":    {Set: map[string]map[string]string{"a": {"spec.b": "c"}}},
		"still planned": {Pending: []string{"a"}},
		"observe.sh":    {Observed: []string{"a"}},
	} {
		requireOne(t, expected.Judge(outcome.Outcome{}), want)
	}
}

func TestAnUnexpectedReportIsCaught(t *testing.T) {
	const finding = `{"rule": "r", "severity": "error", "address": "a", "message": "Destroys prod."}`
	expected := Expectation{Findings: []ExpectedFinding{{Rule: "r", Severity: "error", Address: "a", Mentions: []string{"prod"}}}}
	for want, report := range map[string]string{
		"lacks error r":   `"findings": [{"rule": "r", "severity": "note", "address": "a", "message": "prod"}]`,
		"also has":        `"findings": [` + finding + `, ` + finding + `]`,
		"is unverified":   `"findings": [` + finding + `], "unverified": [{"rule": "s", "blocking": true}]`,
		"could not check": `"findings": [` + finding + `], "errors": [{"message": "no plan"}]`,
	} {
		requireOne(t, expected.JudgeReport(reportOf(t, report)), want)
	}
}
