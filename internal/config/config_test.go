package config

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

func parse(text string) (*Config, error) {
	return Parse(FileName, []byte(text), Rules{IDs: []string{"cluster-destroyed", "plan-errored"}, Fixed: []string{"plan-errored"}})
}

const waiverStart = "waivers:\n  - rule: cluster-destroyed\n    reason: Agreed\n"

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nwaiver: []":                                                `line 2: unknown key "waiver"; did you mean "waivers"?`,
		"approvers: []":                                               "line 1: approvers must be a list",
		"approvers: [name: lead]":                                     "line 1: an approver must be just a name",
		"approvers: lead":                                             "line 1: approvers must be a list",
		"approvers: [lead@example.test]":                              "must be a GitHub login",
		"approvers:\n  - @lead":                                       "leave out the @",
		"clusters: {prod: a}":                                         "clusters must be a list",
		"clusters: [{fail-on: never}]":                                "needs a name or labels",
		"clusters: [{name: a}]":                                       "needs severities or fail-on",
		"clusters: [{name: a, labels: }]":                             "labels must be a set",
		"clusters: [{name: [a, b]}]":                                  "name needs a single value",
		"clusters: [{name: a, fail_on: never}]":                       `did you mean "fail-on"?`,
		"clusters: [{name: a, fail-on: warn}]":                        `did you mean "warning"?`,
		"clusters: [{name: a, severities: {cluster-destroyed: off}}]": "make it a note",
		"severities: {cluster-destroyed: off}\nclusters: [{name: a, severities: {cluster-destroyed: error}}]": "line 2: cluster-destroyed is off",
		"version: 2":                              "line 1: version",
		"- a":                                     "line 1: the file must be",
		"waivers: {a: b}":                         "line 1: waivers must be a list",
		"waivers:\n\t- rule: a":                   "line 2: indented with a tab",
		"waivers: [":                              "not valid YAML",
		"a: caf\xe9":                              "line 1: not UTF-8",
		"severities: {cluster-destroy: off}":      `did you mean "cluster-destroyed"?`,
		"severities: {cluster-destroyed: warn}":   `did you mean "warning"?`,
		"severities: {plan-errored: off}":         "cannot be changed",
		"waivers: [{rule: plan-errored}]":         "cannot be waived",
		"waivers: [{rule: cluster-destroyed}]":    "needs a reason",
		"waivers: [{reason: x}]":                  "needs a rule",
		waiverStart + "    addresses: a.b":        `line 4: unknown key "addresses"; did you mean "address"?`,
		waiverStart + "    address:":              "line 4: address needs a single value",
		waiverStart + "    address: “a.b”":        "line 4: address has curly quotes",
		waiverStart + "    rule: cluster-*":       "line 4: rule is given twice",
		waiverStart + "    expires: 01/02/2027":   "line 4: expires",
		waiverStart + "    fingerprint: 0123abcd": "line 4: fingerprint",
		waiverStart + "    stack: 'envs/[a'":      "not a valid glob",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestBrokenYAMLIsNamedWithItsLineAndCause(t *testing.T) {
	const cluster, more = "# Ours\nclusters:\n  - fail-on: never\n", "\n\nseverities:\n  cluster-destroyed: \"note\"\n"
	for _, c := range []struct{ text, line, cause string }{
		{cluster + "    name: *-prod" + more, "4", `needs quotes: "*-prod"`},
		{cluster + "    name: * # all" + more, "4", `needs quotes: "*"`},
		{cluster + "    name: !prod" + more, "4", `needs quotes: "!prod"`},
		{cluster + "    labels: {env: *-eu}" + more, "4", `needs quotes: "*-eu"`},
		{cluster + "    labels: {env: lab" + more, "4", "bracket opens here"},
		{waiverStart + "    stack: **/prod" + more, "4", `needs quotes: "**/prod"`},
		{waiverStart + "    stack: 'envs" + more, "4", "quote opens here"},
		{waiverStart + "    stack: \"envs" + more, "4", "quote opens here"},
		{waiverStart + "    stack: \"envs\\prod\"" + more, "4", "single quotes"},
		{waiverStart + "    stack:envs" + more, "4", "space after the colon"},
		{waiverStart + "     stack: envs" + more, "4", "line its key up"},
		{waiverStart + "   stack: envs" + more, "4", "line its key up"},
		{waiverStart + "  stack: envs" + more, "4", "line its key up"},
		{waiverStart + "  -rule: a" + more, "4", "space after the dash"},
		{waiverStart + "  - rule:a\n    reason: b" + more, "4", "space after the colon"},
		{waiverStart + "  - reason: See: the ticket" + more, "4", `needs quotes: "See: the ticket"`},
		{waiverStart + "  - reason: [OPS-1] Agreed" + more, "4", `needs quotes: "[OPS-1] Agreed"`},
		{waiverStart + "  - reason: 'It's agreed'" + more, "4", `needs quotes: "'It's agreed'"`},
		{waiverStart + "  - reason: @lead agreed" + more, "4", `needs quotes: "@lead agreed"`},
		{waiverStart + "  - reason: #12" + more, "4", "starts a comment"},
		{waiverStart + "  - reason: a\x07" + more, "4", "control character"},
		{waiverStart + "<<<<<<< HEAD" + more, "4", "merge conflict"},
		{"```yaml\n" + waiverStart, "1", "Markdown"},
		{"version: '1" + more, "1", "quote opens here"},
		{"approvers: [lead" + more, "1", "bracket opens here"},
	} {
		if _, err := parse(c.text); err == nil || !strings.HasPrefix(err.Error(), "line "+c.line+": ") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q gives %v, want line %s and %q", c.text, err, c.line, c.cause)
		}
	}
}

func TestAKeyOutOfPlaceIsNotTakenForATypo(t *testing.T) {
	for text, want := range map[string]string{
		"fail-on: never":                      "belongs in an entry under `clusters:`; for a whole run, use the flag --fail-on",
		"reason: Agreed":                      "belongs in an entry under `waivers:`",
		"labels: {env: lab}":                  "belongs in an entry under `clusters:`",
		"cluster-destroyed: note":             "indent it under `severities:`",
		"strict: true":                        "the Action's input strict",
		"severities:\n  waivers: []":          "belongs at the top",
		waiverStart + "    approvers: [lead]": "belongs at the top",
		"colour: red":                         "the keys here are version, approvers",
		"severities: {everything: off}":       "`cattleguard rules` lists",
		"severities: {cluster-destroyed: no}": "one of error, warning, note, off",
		"severities: {cluster-destroyed: }":   "one of error, warning, note, off",
		"severities: {cluster-*: note}":       "no wildcards",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzEveryErrorHasALine(f *testing.F) {
	for _, text := range []string{"*", "\x00", "a: [\n\n", "%", "---\n]", "\ufeff'", "a:\r\n b: c: d\r\n", waiverStart} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("%q gives %v", text, err)
		}
	})
}

func TestOrdinarySpellings(t *testing.T) {
	for _, text := range []string{"", "# Nothing yet\n", "---\n", "waivers:\nseverities:\n"} {
		if got, err := parse(text); err != nil || len(got.Waivers)+len(got.Severities) > 0 {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
	for _, date := range []string{"2027-2-1", "2027/02/01", "1 Feb 2027", "February 1, 2027"} {
		if got, err := parse(waiverStart + "    expires: " + date); err != nil || got.Waivers[0].Expires != "2027-02-01" {
			t.Errorf("%s gives %v, %v", date, got, err)
		}
	}
	got, err := parse("version: '1'\nseverities:\n  cluster-destroyed:\u00a0Off \n" + waiverStart + "    stack: ./envs/prod/\n    expires: 2027-01-31\n" + waiverStart)
	if err != nil || got.Severities["cluster-destroyed"] != Off || len(got.Waivers) != 2 || !got.Waivers[0].AppliesTo("envs/prod") {
		t.Fatalf("got %v, %v", got, err)
	}
	lastMoment := time.Date(2027, 1, 31, 23, 59, 59, 0, time.UTC)
	if waiver := got.Waivers[0]; waiver.Expired(lastMoment) || !waiver.Expired(lastMoment.Add(time.Second)) {
		t.Error("a waiver must hold to the end of its last day")
	}
}

func FuzzASuggestedWaiverCoversItsFinding(f *testing.F) {
	f.Add("envs/prod", `module.a["k"].rancher2_cluster.b[0]`)
	f.Add(".", "")
	f.Add(".#2", "a.b[\"it’s: #1 "+strings.Repeat("long ", 40)+"\"]")
	f.Add("envs/[old", `a.b["*"]`)
	f.Add("no", "null")
	f.Fuzz(func(t *testing.T, stack, address string) {
		entry := Entry{Rule: "cluster-destroyed", Stack: stack, Address: address, Fingerprint: "fp-0123456789abcdef"}
		got, err := parse(Suggest(entry))
		if err != nil || !got.Waivers[0].Covers(entry) {
			t.Fatalf("%s gives %v", Suggest(entry), err)
		}
		if entry.Fingerprint = "fp-0000000000000000"; got.Waivers[0].Covers(entry) {
			t.Error("it covers another finding")
		}
	})
}

type schema struct {
	Properties           map[string]schema
	Items                *schema
	Enum                 []string
	Pattern              string
	AdditionalProperties any
}

func TestTheSchemaMatchesTheParser(t *testing.T) {
	var file schema
	text, err := os.ReadFile("../../schema/cattleguard.schema.json")
	if err != nil || yaml.Unmarshal(text, &file) != nil {
		t.Fatal("cannot read the schema", err)
	}
	waiver := file.Properties["waivers"].Items
	levels, _ := yaml.Marshal(file.Properties["severities"].AdditionalProperties)
	var severity schema
	_ = yaml.Unmarshal(levels, &severity)
	for _, pair := range [][2][]string{
		{slices.Collect(maps.Keys(file.Properties)), topKeys},
		{slices.Collect(maps.Keys(waiver.Properties)), slices.Collect(maps.Keys(new(Terms).fields()))},
		{severity.Enum, severities},
		{slices.Collect(maps.Keys(file.Properties["clusters"].Items.Properties)), clusterKeys},
		{file.Properties["clusters"].Items.Properties["fail-on"].Enum, failOnValues},
		{{waiver.Properties["fingerprint"].Pattern}, {fingerprintPattern.String()}},
	} {
		if !slices.Equal(slices.Sorted(slices.Values(pair[0])), slices.Sorted(slices.Values(pair[1]))) {
			t.Errorf("the schema has %v, and the parser %v", pair[0], pair[1])
		}
	}
}
