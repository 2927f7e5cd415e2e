package scenario

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAFixGoesWhereItIsMarked(t *testing.T) {
	report := Report{Findings: []Finding{
		{Rule: "other", Fix: "Not this:\n\nsize = 1"},
		{Rule: "r", Fix: "Undo it:\n\nname = \"prod\"\nterraform untaint 'a.b'"},
	}}
	paste, err := Fix{Rule: "r"}.From(report)
	if err != nil || !slices.Equal(paste.Commands, []string{"terraform untaint 'a.b'"}) {
		t.Fatalf("got %q, %v", paste, err)
	}
	for configuration, want := range map[string]string{
		"a {\n  name = \"eu\" # replaced by the fix\n  # paste here\n}\n": "a {\n  name = \"prod\"\n}\n",
		"a {}\n": "a {}\n\nname = \"prod\"\n",
	} {
		if got := paste.Into(configuration); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if _, err := (Fix{Rule: "r"}).From(Report{Findings: []Finding{{Rule: "r", Fix: "Only prose."}}}); err == nil {
		t.Error("a fix with nothing to paste was pasted")
	}
}

func TestEachPartOfAFixGoesWhereItSays(t *testing.T) {
	paste := Paste{HCL: []string{"# in labels", "a = 1", "# in pool work", "b = 2", "# in labels", "c = 3"}}
	got := paste.Into("# paste here in pool work\n--\n# paste here in labels\n")
	if want := "# in pool work\nb = 2\n--\n# in labels\na = 1\n# in labels\nc = 3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// beyondThisServer says why no scenario can paste a rule's fix.
var beyondThisServer = map[string]string{
	"plan-errored":     "its fix is for RKE1 clusters, which Rancher 2.12 dropped, on provider 3.0.2 and older",
	"provider-too-old": "it needs an RKE1 cluster, which Rancher 2.12 dropped",
}

// On a rule's page, what is to be pasted is indented under the example's fix.
var showsPaste = regexp.MustCompile(`(?m)^  Fix: .*\n    \S`)

func TestEveryFixOnARulePageIsPasted(t *testing.T) {
	scenarios, err := All("../..")
	if err != nil {
		t.Fatal(err)
	}
	pages, err := filepath.Glob("../../docs/rules/*.md")
	if err != nil {
		t.Fatal(err)
	}
	excuses := maps.Clone(beyondThisServer)
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		rule := strings.TrimSuffix(filepath.Base(page), ".md")
		if !showsPaste.Match(text) || slices.ContainsFunc(scenarios, func(s Scenario) bool { return s.Fix != nil && s.Fix.Rule == rule }) {
			continue
		}
		if excuses[rule] == "" {
			t.Errorf("the page of %s shows a fix to paste, but no scenario pastes it", rule)
		}
		delete(excuses, rule)
	}
	for rule := range excuses {
		t.Errorf("%s needs no excuse: it is pasted, or its page shows nothing to paste", rule)
	}
}
