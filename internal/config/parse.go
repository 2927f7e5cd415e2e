package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	// sigs.k8s.io/yaml goes through JSON, which loses line numbers and reads "off" as false.
	yamlnode "go.yaml.in/yaml/v3"

	"github.com/cattleguard/cattleguard/internal/suggest"
)

// Rules tells Parse which rules exist.
type Rules struct {
	IDs []string
	// Fixed are those that can be neither waived nor overridden.
	Fixed []string
}

// The names that the file may use. The JSON Schema is tested against them.
var (
	topKeys    = []string{"version", "approvers", "clusters", "severities", "waivers"}
	severities = []string{"error", "warning", "note", Off}
)

const curlyQuotes = "“”‘’"

var fingerprintPattern = regexp.MustCompile(`^fp-[0-9a-f]{16}$`)

type parser struct {
	*Config
	file  string
	rules Rules
}

// Parse reads a file's text. Its errors give the line, and leave naming the file to the caller.
func Parse(file string, text []byte, rules Rules) (*Config, error) {
	p := parser{&Config{Severities: map[string]string{}}, file, rules}
	if err := eachSetting(text, p.setting); err != nil {
		return nil, err
	}
	return p.Config, p.checkClusters()
}

// eachSetting visits the top keys of all the YAML documents in text.
func eachSetting(text []byte, visit func(key, value *yamlnode.Node) error) error {
	// Text that is copied from a web page has non-breaking spaces.
	text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" "))
	if err := checkCharacters(text); err != nil {
		return err
	}
	decoder := yamlnode.NewDecoder(bytes.NewReader(text))
	for {
		var document yamlnode.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explainYAML(err, text)
		}
		if err := eachPair(document.Content[0], "the file", visit); err != nil {
			return err
		}
	}
}

var bareMention = regexp.MustCompile(`(?:- |[\[,] ?)@\w`)

func explainYAML(err error, text []byte) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.Contains(cause, "cannot start any token") && bareMention.Match(text) {
		cause += "; leave out the @ before a name"
	}
	return fmt.Errorf("not valid YAML: %s", cause)
}

// checkCharacters names the mistakes that YAML's own errors leave a riddle, or that it lets pass.
func checkCharacters(text []byte) error {
	for i, line := range bytes.Split(text, []byte("\n")) {
		content := bytes.TrimLeft(line, " \t")
		indent := line[:len(line)-len(content)]
		switch {
		case !utf8.Valid(line):
			return fmt.Errorf("line %d: not UTF-8; save the file as UTF-8", i+1)
		case bytes.ContainsRune(indent, '\t') && len(bytes.TrimSpace(content)) > 0 && content[0] != '#':
			return fmt.Errorf("line %d: indented with a tab; YAML takes spaces only", i+1)
		}
	}
	return nil
}

func at(node *yamlnode.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

func unknown(node *yamlnode.Node, what string, valid []string) error {
	return at(node, "unknown %s %.80q; did you mean %q?", what, node.Value, suggest.Nearest(node.Value, valid))
}

func resolved(node *yamlnode.Node) *yamlnode.Node {
	if node.Kind == yamlnode.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yamlnode.Node) bool { return node.Tag == "!!null" }

func eachPair(node *yamlnode.Node, what string, visit func(key, value *yamlnode.Node) error) error {
	if node.Kind != yamlnode.MappingNode && !isNull(node) {
		return at(node, "%s must be a set of `key: value` lines", what)
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if err := visit(node.Content[i], resolved(node.Content[i+1])); err != nil {
			return err
		}
	}
	return nil
}

// setting takes a repeated key as more of the same, so that a pasted waiver can bring its own heading.
func (p parser) setting(key, value *yamlnode.Node) error {
	switch key.Value {
	case "version":
		if value.Value != "1" {
			return at(value, "version %.20q is not one that this release reads (1); upgrade cattleguard", value.Value)
		}
		return nil
	case "approvers":
		return p.approvers(value)
	case "severities":
		return eachPair(value, "severities", func(rule, level *yamlnode.Node) error { return p.severity(p.Severities, rule, level) })
	case "clusters":
		return p.clusters(value)
	case "waivers":
		return p.waivers(value)
	}
	return unknown(key, "key", topKeys)
}

func (p parser) severity(into map[string]string, key, value *yamlnode.Node) error {
	switch {
	case !slices.Contains(p.rules.IDs, key.Value):
		return unknown(key, "rule", p.rules.IDs)
	case slices.Contains(p.rules.Fixed, key.Value):
		return at(key, "the severity of %s cannot be changed", key.Value)
	case into[key.Value] != "":
		return at(key, "%s is given twice", key.Value)
	case !slices.Contains(severities, strings.ToLower(value.Value)):
		return unknown(value, "severity", severities)
	}
	into[key.Value] = strings.ToLower(value.Value)
	return nil
}

func (p parser) waivers(node *yamlnode.Node) error {
	if node.Kind != yamlnode.SequenceNode && !isNull(node) {
		return at(node, "waivers must be a list: start each with `- rule:`")
	}
	for _, item := range node.Content {
		waiver, err := p.waiver(resolved(item))
		if err != nil {
			return err
		}
		p.Waivers = append(p.Waivers, waiver)
	}
	return nil
}

func (t *Terms) fields() map[string]*string {
	return map[string]*string{
		"rule": &t.Rule, "stack": &t.Stack, "address": &t.Address, "fingerprint": &t.Fingerprint,
		"code": &t.Code, "reason": &t.Reason, "expires": &t.Expires,
	}
}

func (p parser) waiver(node *yamlnode.Node) (*Waiver, error) {
	w := &Waiver{File: p.file, Line: node.Line}
	fields := w.fields()
	err := eachPair(node, "a waiver", func(key, value *yamlnode.Node) error {
		field, text := fields[key.Value], strings.TrimSpace(value.Value)
		switch {
		case field == nil:
			return unknown(key, "key", slices.Sorted(maps.Keys(fields)))
		case *field != "":
			return at(key, "%s is given twice; start each waiver with `- `", key.Value)
		// Read as absent, an empty value would widen the waiver.
		case value.Kind != yamlnode.ScalarNode || isNull(value) || text == "":
			return at(key, "%s needs a single value", key.Value)
		}
		if *field = text; key.Value == "expires" {
			*field = isoDate(text)
		}
		return p.checkTerm(key.Value, text, value)
	})
	switch {
	case err != nil:
		return nil, err
	case w.Rule == "":
		return nil, at(node, "a waiver needs a rule")
	case w.Reason == "":
		return nil, at(node, "a waiver needs a reason")
	case w.Stack != "":
		w.Stack = path.Clean(w.Stack)
	}
	w.rule, w.address = wildcard(w.Rule), wildcard(w.Address)
	return w, nil
}

func (p parser) checkTerm(key, text string, node *yamlnode.Node) error {
	if key != "reason" && strings.ContainsAny(text, curlyQuotes) {
		return at(node, "%s has curly quotes; type plain ones", key)
	}
	switch key {
	case "rule":
		if slices.Contains(p.rules.Fixed, text) {
			return at(node, "%s cannot be waived", text)
		}
		if !slices.ContainsFunc(p.rules.IDs, wildcard(text).MatchString) {
			return unknown(node, "rule", p.rules.IDs)
		}
	case "stack":
		if !doublestar.ValidatePattern(text) {
			return at(node, "stack %.80q is not a valid glob", text)
		}
	case "fingerprint":
		if !fingerprintPattern.MatchString(text) {
			return at(node, "fingerprint %.40q must be copied from a report; it looks like fp-0123456789abcdef", text)
		}
	case "expires":
		if isoDate(text) == "" {
			return at(node, "expires %.40q must be a date written as YYYY-MM-DD", text)
		}
	}
	return nil
}

// isoDate reads the ways to write a date that leave no doubt, as 01/02/2027 does. It gives "" for the rest.
func isoDate(text string) string {
	for _, layout := range []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	return ""
}
