package scenario

import (
	"testing"

	"github.com/cattleguard/cattleguard/live/outcome"
)

const restartPredicted = `"changes": [{"address": "a", "objects": [{"kind": "Deployment", "namespace": "shop", "name": "web", "action": "restart"}]}]`

var restarted = outcome.Release{Objects: map[string]string{"Deployment shop/web": outcome.Restart}}

func onlyApp(release outcome.Release) map[string]outcome.Release {
	return map[string]outcome.Release{"a": release}
}

func TestAWrongPredictionOfAReleaseIsCaught(t *testing.T) {
	finding := func(address, effect string) string {
		return `"findings": [{"severity": "error", "address": "` + address + `", "effect": "` + effect + `"}]`
	}
	for _, c := range []struct {
		report string
		seen   outcome.Release
		want   string
	}{
		{finding("another", "refused"), outcome.Release{Refused: "immutable"}, "predicts no refusal"},
		{finding("a", "refused"), outcome.Release{}, "but the apply passed"},
		{finding("a", "destroys") + "," + restartPredicted, restarted, "nothing that Helm destroys"},
		{finding("a", "ignored") + "," + restartPredicted, restarted, "nothing that Helm ignored"},
		{finding("a", "grants"), outcome.Release{}, "nothing that Helm grants"},
		{finding("a", "breaks"), outcome.Release{}, "nothing that Helm breaks"},
		{restartPredicted, outcome.Release{}, `the report predicts "restart Deployment shop/web"`},
		{`"changes": [{"address": "a"}]`, restarted, `Helm did "restart Deployment shop/web"`},
	} {
		requireOne(t, JudgePrediction(reportOf(t, c.report), outcome.Outcome{Releases: onlyApp(c.seen)}), c.want)
	}
}

func TestAnUnexpectedReleaseIsCaught(t *testing.T) {
	expected := Expectation{Outcome: ExpectedOutcome{Releases: onlyApp(outcome.Release{})}}
	requireOne(t, expected.Outcome.Judge(outcome.Outcome{}), "releases")
	requireOne(t, expected.Outcome.Judge(outcome.Outcome{Releases: onlyApp(restarted)}), "the objects of a")
	requireOne(t, expected.Outcome.Judge(outcome.Outcome{Releases: onlyApp(outcome.Release{Refused: "immutable"})}), "expects it to pass")
	requireOne(t, expected.JudgeReport(reportOf(t, `"changes": [{"address": "a", "unjudged": ["values"]}]`)), "not judged")
	expected.Account = map[string][]string{"a": {"web:1.1.0"}}
	requireOne(t, expected.JudgeReport(reportOf(t, restartPredicted)), "web:1.1.0")
}
