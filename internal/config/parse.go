package config

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	// sigs.k8s.io/yaml goes through JSON, which loses line numbers and reads "off" as false.
	yamlnode "go.yaml.in/yaml/v3"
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
	roots, err := documents(text)
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := eachPair(root, "the file", visit); err != nil {
			return err
		}
	}
	return nil
}

func resolved(node *yamlnode.Node) *yamlnode.Node {
	if node.Kind == yamlnode.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yamlnode.Node) bool { return node.Tag == "!!null" }

func eachPair(node *yamlnode.Node, what string, visit func(key, value *yamlnode.Node) error) error {
	if node.Kind == yamlnode.SequenceNode {
		return at(node, "%s must be a set of `key: value` lines, and not a list; leave out the dashes", what)
	}
	if node.Kind != yamlnode.MappingNode && !isNull(node) {
		return at(node, "%s must be a set of `key: value` lines, with a space after each colon", what)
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
			return at(value, "version %.20q is not one that this release reads; write `version: 1`, or upgrade cattleguard if the file is for a later one", value.Value)
		}
		return nil
	case "approvers":
		return p.approvers(value)
	case "severities":
		return eachPair(value, "severities", func(rule, level *yamlnode.Node) error { return p.severity(p.Severities, severities, rule, level) })
	case "clusters":
		return p.clusters(value)
	case "waivers":
		return p.waivers(value)
	}
	return p.unknownKey(key, topKeys)
}

func (p parser) severity(into map[string]string, choices []string, key, value *yamlnode.Node) (err error) {
	switch {
	case p.homeOf(key.Value, p.rules.IDs) != "":
		return p.unknownKey(key, p.rules.IDs)
	case strings.ContainsAny(key.Value, "*?"):
		return at(key, "severities takes no wildcards; name each rule")
	case !slices.Contains(p.rules.IDs, key.Value):
		return p.unknownRule(key)
	case slices.Contains(p.rules.Fixed, key.Value):
		return at(key, "the severity of %s cannot be changed", key.Value)
	case into[key.Value] != "":
		return at(key, "%s is given twice", key.Value)
	}
	into[key.Value], err = oneOf(key, value, "severity", choices)
	return err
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
		field := fields[key.Value]
		if field == nil {
			return p.unknownKey(key, waiverKeys)
		}
		if *field != "" {
			return at(key, "%s is given twice; start each waiver with `- `", key.Value)
		}
		text, err := singleValue(key, value)
		if err != nil {
			return err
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
		return nil, at(node, "a waiver needs a rule; only its first key takes a dash")
	case w.Reason == "":
		return nil, at(node, "a waiver needs a reason; add a line `reason: ...` with no dash, lined up with its other keys")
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
			return at(node, "%s cannot be waived; remove this waiver", text)
		}
		if !slices.ContainsFunc(p.rules.IDs, wildcard(text).MatchString) {
			return p.unknownRule(node)
		}
	case "stack":
		if !doublestar.ValidatePattern(text) {
			return at(node, "stack %.80q is not a valid glob; close each [ and {, or put a backslash before it", text)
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
