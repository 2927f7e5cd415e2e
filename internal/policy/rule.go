// Package policy compiles and evaluates Rego rules in a sandbox.
package policy

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/suggest"
)

// Rule is one check and its metadata.
type Rule struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Family is the folder that a built-in rule is in, and empty for a team's rule.
	Family string `json:"family"`
	File   string `json:"file"`
	Details

	// conftest is the name of the deny, warn or violation set, for a policy written for conftest.
	conftest string
}

// Details is the "custom" part of a rule's METADATA block.
type Details struct {
	Fix string `json:"fix"`
	// Basis says what the rule's claims rest on, and Limits what it cannot see.
	Basis  string `json:"basis"`
	Limits string `json:"limits"`
	// AlwaysBlocks puts the rule's findings beyond waivers, overrides and --fail-on.
	AlwaysBlocks bool `json:"always_blocks"`
	// Supersedes lists the rules that have nothing to add where this one finds an error.
	Supersedes []string `json:"supersedes"`
	// Triggers say when the rule runs and what it reads. With none it runs on every plan.
	Triggers []Trigger `json:"triggers"`
}

var (
	rulePackage = regexp.MustCompile(`(?m)^package\s+cattleguard\.rules(?:\["([^"]+)"\]|\.(\w+))\s*(?:#.*)?$`)
	validID     = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
)

// ruleID gives the rule that a module belongs to, and the text above its package line.
func ruleID(text string) (id string, header string) {
	at := rulePackage.FindStringSubmatchIndex(text)
	if at == nil {
		return "", ""
	}
	return string(rulePackage.ExpandString(nil, "$1$2", text, at)), text[:at[0]]
}

var errNoMetadata = errors.New("a rule needs a METADATA block with a title above its package line")

func parseRule(file, id, header string) (*Rule, error) {
	if !validID.MatchString(id) {
		return nil, fmt.Errorf("rule id %q must be lower-case letters, digits, - and _", id)
	}
	_, block, found := strings.Cut(header, "# METADATA\n")
	if !found {
		return nil, errNoMetadata
	}
	var document strings.Builder
	for line := range strings.Lines(block) {
		comment, ok := strings.CutPrefix(line, "#")
		if !ok {
			break
		}
		document.WriteString(comment)
	}
	var metadata struct {
		Title       string  `json:"title"`
		Description string  `json:"description"`
		Custom      Details `json:"custom"`
		// OPA's other annotations are allowed, and unused.
		Scope, Authors, Organizations, Schemas, Entrypoint any
		Related                                            any `json:"related_resources"`
	}
	if err := yaml.UnmarshalStrict([]byte(document.String()), &metadata); err != nil {
		return nil, fmt.Errorf("METADATA: %w", err)
	}
	if metadata.Title == "" {
		return nil, errNoMetadata
	}
	for _, trigger := range metadata.Custom.Triggers {
		if err := trigger.validate(); err != nil {
			return nil, fmt.Errorf("METADATA: %w", err)
		}
	}
	return &Rule{ID: id, File: file, Title: metadata.Title, Description: metadata.Description, Details: metadata.Custom}, nil
}

func (t Trigger) validate() error {
	if (len(t.Types) == 0) == (t.Plan == "") {
		return errors.New("a trigger needs either types or plan")
	}
	if t.Plan != "" && planConditions[t.Plan] == nil {
		return fmt.Errorf("plan must be errored or deferred, not %q", t.Plan)
	}
	for _, pattern := range t.Types {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("type pattern %q: %w", pattern, err)
		}
	}
	for _, action := range t.Actions {
		if !slices.Contains(plan.Actions, action) {
			return fmt.Errorf("unknown action %q; the actions are %s", action, plan.Actions)
		}
	}
	for _, name := range t.allLookups() {
		if _, known := rancher.Find(name); !known {
			return fmt.Errorf("unknown lookup %q; did you mean %q?", name, suggest.Nearest(name, lookupNames()))
		}
	}
	return nil
}

func lookupNames() []string {
	names := make([]string, len(rancher.Catalogue))
	for i, lookup := range rancher.Catalogue {
		names[i] = lookup.Name
	}
	return names
}

// Lookups lists every lookup that the rule may read.
func (r *Rule) Lookups() []string {
	var names []string
	for _, trigger := range r.Triggers {
		names = append(names, trigger.allLookups()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Types lists the resource types, or patterns for them, that the rule judges.
func (r *Rule) Types() []string {
	var types []string
	for _, trigger := range r.Triggers {
		types = append(types, trigger.Types...)
	}
	slices.Sort(types)
	return slices.Compact(types)
}
