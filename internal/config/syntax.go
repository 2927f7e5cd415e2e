package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	yamlnode "go.yaml.in/yaml/v3"
)

// documents reads the YAML in text. Its errors give the line at fault, and say what to type there.
func documents(text []byte) ([]*yamlnode.Node, error) {
	// Text that is copied from a web page has non-breaking spaces.
	text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" "))
	lines := slices.Collect(strings.Lines(string(text)))
	if err := checkCharacters(lines); err != nil {
		return nil, err
	}
	parsed, err := decode(string(text))
	if err != nil {
		return nil, explain(lines)
	}
	return parsed, nil
}

func decode(text string) (parsed []*yamlnode.Node, err error) {
	decoder := yamlnode.NewDecoder(strings.NewReader(text))
	for {
		var document yamlnode.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return parsed, nil
		} else if err != nil {
			return nil, err
		}
		parsed = append(parsed, document.Content[0])
	}
}

// checkCharacters names the mistakes that YAML's own errors leave a riddle, or that it lets pass.
func checkCharacters(lines []string) error {
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(content)]
		switch {
		case !utf8.ValidString(line):
			return fmt.Errorf("line %d: not UTF-8; save the file as UTF-8", i+1)
		case strings.Contains(indent, "\t") && strings.TrimSpace(content) != "" && content[0] != '#':
			return fmt.Errorf("line %d: indented with a tab; YAML takes spaces only", i+1)
		case strings.HasPrefix(line, "<<<<<<<"):
			return fmt.Errorf("line %d: a merge conflict starts here; resolve it", i+1)
		case strings.HasPrefix(line, "```"):
			return fmt.Errorf("line %d: the backticks are Markdown that came with pasted text; delete the line", i+1)
		}
	}
	return nil
}

// complaint is the library's error about some lines, or "". The empty line in front keeps the error the same
// however many lines follow the fault: for a fault on the first line, the library names the last.
func complaint(lines []string) string {
	if _, err := decode("\n" + strings.Join(lines, "")); err != nil {
		return err.Error()
	}
	return ""
}

var complaintPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

const openQuote = "found unexpected end of stream"

// explain looks for the first line with which the file fails as the whole does. The library's own line is
// often that of the enclosing block, and is missing from some errors.
func explain(lines []string) error {
	whole := complaint(lines)
	at := sort.Search(len(lines)-1, func(i int) bool { return complaint(lines[:i+1]) == whole })
	// A quote that is left open runs on to the next quote, and the library fails only there.
	if strings.HasSuffix(complaint(lines[:at]), openQuote) {
		return explain(lines[:at])
	}
	// A line that lacks its colon runs on into the next one.
	if strings.HasSuffix(whole, "mapping values are not allowed in this context") && at > 0 && lacksColon(lines[at-1]) {
		return fmt.Errorf("line %d: not valid YAML: %s", at, needsColon)
	}
	return fmt.Errorf("line %d: not valid YAML: %s", at+1, cause(complaintPrefix.ReplaceAllString(whole, ""), strings.TrimSpace(lines[at])))
}

const needsColon = "write it as `key: value`, with a space after the colon"

var keyAndColon = regexp.MustCompile(`:(\s|$)`)

func lacksColon(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '#' && !keyAndColon.MatchString(line)
}

var (
	mention = regexp.MustCompile(`(?:^- |[\[,] ?)@\w`)
	// startsWithSyntax finds a value whose first character means something to YAML: on a line by itself, or inside brackets.
	startsWithSyntax = regexp.MustCompile("^(?:- +)?(?:[\\w./-]+: +)?((?:[*&!|>%@`,]|[?-]\\s).*?)(?:\\s+#.*)?$|[\\[{,:] *([*&!%@`?][^\\s,\\]}]*)")
	// holdsSyntax finds a value with a colon in it, or with more text after its closing quote or bracket.
	holdsSyntax = regexp.MustCompile(`^(?:- +)?[\w./-]+: +([^"'\[{#][^#]*:(?:\s.*)?|["'].*["']\s*[^\s#].*|[\[{].*[\]}]\s*[^\s#].*)$`)
	gluedDash   = regexp.MustCompile(`^-[^\s-]`)
)

// cause turns the library's problem, and the line that has it, into the thing to do.
func cause(problem, line string) string {
	switch {
	case strings.Contains(problem, "control characters"):
		return "it holds an invisible control character; type the line again"
	case strings.Contains(problem, "escape") || strings.Contains(problem, "hexdecimal"):
		return "a backslash is special inside double quotes; use single quotes"
	case strings.Contains(problem, "cannot start any token") && mention.MatchString(line):
		return "leave out the @ before a name"
	case gluedDash.MatchString(line):
		return "put a space after the dash"
	case problem == openQuote && !holdsSyntax.MatchString(line):
		return "a quote opens here and is not closed"
	case strings.Contains(problem, "expected ',' or") && strings.Count(line, "[")+strings.Count(line, "{") > strings.Count(line, "]")+strings.Count(line, "}"):
		return "a bracket opens here and is not closed"
	}
	if found := holdsSyntax.FindStringSubmatch(line); found != nil {
		return needsQuotes(found[1])
	}
	if found := startsWithSyntax.FindStringSubmatch(line); found != nil && !strings.HasPrefix(found[1], "- ") {
		return needsQuotes(found[1] + found[2])
	}
	switch {
	case problem == "could not find expected ':'":
		return needsColon
	case strings.Contains(problem, "not allowed in this context"), problem == "did not find expected key",
		problem == "did not find expected '-' indicator", problem == "did not find expected <document start>":
		return "the line does not fit those above it; line its key up with its neighbours' keys, and start only a new entry with `- `"
	case problem == "did not find expected node content":
		return "a value is missing, or a bracket is not closed"
	}
	return problem
}

func needsQuotes(value string) string {
	return fmt.Sprintf("part of this value has a special meaning, so it needs quotes: %.120q", value)
}
