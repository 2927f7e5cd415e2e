package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// sample has an entry of every kind, with text wherever a plan, a server or a team can put some.
func sample(text string) *Report {
	subject := func(address string) Subject {
		return Subject{Rule: "rule", Stack: "envs/" + text, Address: address + text, Location: &Location{File: "shared/" + text, Line: 1}}
	}
	r := &Report{
		Plans: []Plan{{File: text, Stack: text, Live: Live{Mode: "snapshot", Server: text}}, {File: "plan.json", Stack: "b"}},
		Findings: []Finding{
			{Subject: subject("a"), Severity: Error, Message: text, Evidence: []string{text}, Fix: text + "\n\n" + text, Waiver: "waivers:\n  - " + text},
			{Subject: Subject{Rule: "other", Stack: "b"}, Severity: Note, Message: text},
		},
		Unverified: []Unverified{{Subject: subject("b"), Code: "offline", Reason: text}},
		Waived:     []Waived{{Subject: subject("c"), Message: text, Reason: text}},
		Errors:     []Problem{{File: text, Message: text}},
		Notices:    []Notice{{Kind: UnusedWaiver, Message: text, Location: Location{File: text}}},
		Rules:      []Rule{{ID: "rule", Title: text, Description: strings.Repeat("long ", 400)}},
	}
	r.Findings[0].Blocking, r.Unverified[0].Blocking = true, true
	r.Finish()
	return r
}

func render(t *testing.T, r *Report, format string) string {
	t.Helper()
	var out bytes.Buffer
	if err := r.Render(&out, format, Style{Width: 60, SourceURL: "https://example.test/blob"}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAReportSurvivesSavingButNotEditing(t *testing.T) {
	saved := render(t, sample("text"), "json")
	if loaded, err := Load(strings.NewReader(saved)); err != nil || render(t, loaded, "json") != saved {
		t.Errorf("the report changed: %v", err)
	}
	for _, edit := range [][2]string{{`"fail"`, `"pass"`}, {`"version": 1`, `"version": 2`}, {`"error"`, `"fatal"`}, {`"findings"`, `"found"`}, {"]\n}", ""}} {
		if _, err := Load(strings.NewReader(strings.Replace(saved, edit[0], edit[1], 1))); err == nil {
			t.Errorf("loaded with %s for %s", edit[1], edit[0])
		}
	}
}

func TestColourIsOnlyOnRequest(t *testing.T) {
	if r := sample("text"); strings.Contains(r.Text(Style{}), "\x1b") || !strings.Contains(r.Text(Style{Color: true}), "\x1b[1;31mblocked") {
		t.Error("colour must follow the style")
	}
}

func TestMarkdownDropsWholeFindingsLeastSevereFirst(t *testing.T) {
	r := &Report{Unverified: []Unverified{{Reason: "Rancher is down"}}}
	for i := range 900 {
		severity := []Severity{Note, Warning, Error}[i%3]
		r.Findings = append(r.Findings, Finding{Severity: severity, Message: fmt.Sprintf("begin %s %d %s end", severity, i, strings.Repeat("é", 40))})
	}
	r.Finish()
	text := r.Markdown(Style{})
	count := func(piece string) int { return strings.Count(text, piece) }
	shown := count("begin ")
	if len(text) > CommentLimit || len(text) < CommentLimit-500 || count(" end") != shown || count("begin error") != 300 || count("begin note") != 0 {
		t.Errorf("%d bytes, with %d findings, %d errors and %d notes", len(text), shown, count("begin error"), count("begin note"))
	}
	if count(fmt.Sprintf("**%d more findings not shown**", 900-shown)) != 1 || count("Rancher is down") != 1 {
		t.Errorf("the end is %s", text[len(text)-600:])
	}
}

func TestOneCauseIsOneEntry(t *testing.T) {
	r := &Report{}
	for _, f := range [][3]string{{"eu", "Drain first.\n\ndrain", ""}, {"us", "Drain first.\n\ndrain", ""}, {"ap", "Add a pool.", ""}, {"a", "Keep a.", "x"}, {"b", "Keep b.", "x"}} {
		r.Findings = append(r.Findings, Finding{Severity: Warning, Message: f[0], Fix: f[1], Cause: f[2]})
	}
	text := r.Markdown(Style{})
	if strings.Count(text, "\n### ") != 3 || strings.Count(text, "(2)") != 2 || strings.Count(text, "\ndrain\n") != 1 || !strings.Contains(text, "Keep b.") {
		t.Error(text)
	}
}

func TestJUnitCountsAddUp(t *testing.T) {
	var parsed junitSuites
	if err := xml.Unmarshal([]byte(render(t, sample("<a>]]>\x00"), "junit")), &parsed); err != nil {
		t.Fatal(err)
	}
	if want := (junitCounts{Tests: 7, Failures: 1, Errors: 2, Skipped: 1}); parsed.junitCounts != want {
		t.Errorf("got %+v, want %+v", parsed.junitCounts, want)
	}
}

// sarifSchema is the OASIS schema as go-sarif ships it. That module only validates its own types,
// which would drop or fill in fields, so the schema is taken from its source.
func sarifSchema(t *testing.T) *jsonschema.Schema {
	dir, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), strings.TrimSpace(string(dir))+"/schema.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	text := ""
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && len(literal.Value) > len(text) {
			text, _ = strconv.Unquote(literal.Value)
		}
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err != nil || compiler.AddResource("sarif.json", document) != nil {
		t.Fatal("cannot load the schema", err)
	}
	return compiler.MustCompile("sarif.json")
}

func TestSARIFIsValid(t *testing.T) {
	schema := sarifSchema(t)
	validate := func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(document)
	}
	for _, r := range []*Report{{}, sample("text"), sample("a b:c/%é#\n")} {
		if err := validate(render(t, r, "sarif")); err != nil {
			t.Error(err)
		}
	}
	if validate(strings.Replace(render(t, sample("text"), "sarif"), `"startLine": 1`, `"startLine": 0`, 1)) == nil {
		t.Error("the schema lets line 0 through")
	}
}

func TestTextCountsAFleetsResources(t *testing.T) {
	r := sample("text")
	for i := range 50 {
		cluster := Subject{Rule: "rule", Stack: "b", Address: fmt.Sprint("cluster-", i)}
		r.Unverified = append(r.Unverified, Unverified{Subject: cluster, Code: "timeout", Reason: "slow"})
		// Each cluster has the finding for two flags.
		r.Findings[0].Members = append(r.Findings[0].Members, cluster, cluster)
	}
	got := render(t, r, "text")
	if !strings.Contains(got, "and 49 more") || !strings.Contains(got, "  and 45 more") || strings.Contains(got, "cluster-49") {
		t.Errorf("got:\n%s", got)
	}
}
