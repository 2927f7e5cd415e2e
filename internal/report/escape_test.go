package report

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"unicode"

	// The SARIF test reads this package's source, so the module must be there.
	_ "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

var hostile = []string{
	"@octocat @acme/team", "#1 GH-2 a/b#3", "<img src=x>", "</details>", "[a](https://example.test)", "![a](b)", "www.example.test a@example.test",
	"**a** _b_ ~~c~~ $d$", "`", "``` x", "a\n\n```\n# b", "\n- a", "1. a", "1) a", "> a", "---", "===", "| a |", "&amp;", ":tada:", ":gh-1:", ":a:b:", `a\`, "    a",
	"\n::error::a", "\r::error::a", " ::error::a", "##[error]a", "\x1b[2J", "\u009b2J", "\u202eabc", "\xff", strings.Repeat("word ", 10) + "::error::a",
}

var (
	tags         = regexp.MustCompile(`<[^ >]+`)
	code         = regexp.MustCompile(`(?s)<code.*?</code>`)
	githubLinked = regexp.MustCompile(`@\w|#\d|(?i:\bgh-\d)|:\w+:`)
)

func toHTML(t *testing.T, markdown string) string {
	var out bytes.Buffer
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := parser.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func FuzzTextStaysText(f *testing.F) {
	for _, text := range hostile {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 200 || strings.TrimSpace(strings.Split(text, "\n\n")[0]) == "" {
			t.Skip("an empty or clipped name changes the layout by design")
		}
		for _, format := range Formats {
			out := render(t, sample(text), format)
			for line := range strings.SplitSeq(out, "\n") {
				isControl := func(c rune) bool { return unicode.IsControl(c) || unicode.Is(unicode.Bidi_Control, c) }
				if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") || strings.ContainsFunc(line, isControl) {
					t.Errorf("%s has the line %q", format, line)
				}
			}
		}
		got, plain := toHTML(t, render(t, sample(text), "markdown")), toHTML(t, render(t, sample("plain"), "markdown"))
		if a, b := tags.FindAllString(got, -1), tags.FindAllString(plain, -1); strings.Join(a, "") != strings.Join(b, "") {
			t.Errorf("the text adds or removes markup:\n%s", got)
		}
		visible := regexp.MustCompile(`<[^>]*>|00:00 UTC`).ReplaceAllString(code.ReplaceAllString(got, " "), " ")
		if found := githubLinked.FindString(visible); found != "" {
			t.Errorf("GitHub would act on %q in:\n%s", found, got)
		}
	})
}
