package rule

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/suggest"
)

var (
	rulesPackage = ast.MustParseRef("data.cattleguard.rules")
	validID      = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	// OPA passes over a key that it does not know.
	annotationKey  = regexp.MustCompile(`^# ?(\w+):`)
	annotationKeys = []string{"title", "description", "custom", "scope", "authors", "organizations", "schemas", "entrypoint", "related_resources"}
)

// idOf is empty for a module that is not in cattleguard.rules.
func idOf(module *ast.Module) string {
	if path := module.Package.Path; len(path) == len(rulesPackage)+1 && path.HasPrefix(rulesPackage) {
		return strings.Trim(path[len(rulesPackage)].String(), `"`)
	}
	return ""
}

// describe reads a rule from the annotations of its package.
func describe(file, id string, module *ast.Module) (*Rule, error) {
	if !validID.MatchString(id) {
		return nil, fmt.Errorf("rule id %q must be lower-case letters, digits, - and _", id)
	}
	at := slices.IndexFunc(module.Annotations, func(a *ast.Annotations) bool { return a.Location.Row < module.Package.Location.Row })
	if at < 0 || module.Annotations[at].Title == "" {
		return nil, errors.New("a rule needs a METADATA block with a title above its package line")
	}
	annotations := module.Annotations[at]
	rule := &Rule{ID: id, File: file, Title: annotations.Title, Description: annotations.Description}
	if err := errors.Join(checkKeys(annotations), rule.readDetails(annotations.Custom)); err != nil {
		return nil, fmt.Errorf("METADATA: %w", err)
	}
	return rule, nil
}

func checkKeys(annotations *ast.Annotations) error {
	for line := range bytes.Lines(annotations.Location.Text) {
		if key := annotationKey.FindSubmatch(line); key != nil && !slices.Contains(annotationKeys, string(key[1])) {
			return unknown("key", string(key[1]), annotationKeys)
		}
	}
	return nil
}

func (r *Rule) readDetails(custom map[string]any) error {
	encoded, err := json.Marshal(custom)
	if err == nil {
		err = json.Unmarshal(encoded, &r.Details, json.RejectUnknownMembers(true))
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		if errors.Is(err, json.ErrUnknownName) {
			return unknown("key", wrong.JSONPointer.LastToken(), jsonNames(wrong.GoType))
		}
		return fmt.Errorf("custom%s has a value of the wrong kind; it takes a %s", strings.ReplaceAll(string(wrong.JSONPointer), "/", "."), wrong.GoType.Kind())
	}
	for _, trigger := range r.Triggers {
		err = errors.Join(err, trigger.validate())
	}
	return err
}

func jsonNames(structure reflect.Type) (names []string) {
	for field := range structure.Fields() {
		if name := field.Tag.Get("json"); name != "" && name != "-" {
			names = append(names, name)
		}
	}
	return names
}

func unknown(what, typed string, valid []string) error {
	return fmt.Errorf("unknown %s %q; did you mean %q?", what, typed, suggest.Nearest(typed, valid))
}

func (t Trigger) validate() error {
	if (len(t.Types) == 0) == (t.Plan == "") && otherKinds[t.Others] == nil {
		return errors.New("a trigger needs either types or plan")
	}
	if t.Plan != "" && planConditions[t.Plan] == nil {
		return fmt.Errorf("plan must be errored or deferred, not %q", t.Plan)
	}
	if t.When != "" && changeConditions[t.When] == nil {
		return unknown("condition", t.When, sortedKeys(changeConditions))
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
			return unknown("lookup", name, rancher.Names())
		}
	}
	return nil
}
