package render

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	chart "helm.sh/helm/v4/pkg/chart/v2"
)

// schemas compiles each values schema once. Helm's own validation would follow a $ref to any URL or file.
type schemas struct {
	compiled sync.Map
}

var errSchemaUnread = errors.New("a values schema cannot be read without fetching what it points to")

func (s *schemas) compile(text []byte) (*jsonschema.Schema, error) {
	if known, isKnown := s.compiled.Load(string(text)); isKnown {
		return known.(*jsonschema.Schema), nil
	}
	const address = "file:///values.schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil || compiler.AddResource(address, document) != nil {
		return nil, errSchemaUnread
	}
	schema, err := compiler.Compile(address)
	if err != nil {
		return nil, errSchemaUnread
	}
	s.compiled.Store(string(text), schema)
	return schema, nil
}

// check gives a line for each value that a chart's schema, or a subchart's, refuses.
func (s *schemas) check(c *chart.Chart, values map[string]any, at []string) (faults []string, unread error) {
	if c.Schema != nil {
		schema, err := s.compile(c.Schema)
		if unread = err; err == nil {
			if invalid, isInvalid := errors.AsType[*jsonschema.ValidationError](schema.Validate(values)); isInvalid {
				faults = describeInvalid(invalid, at)
			}
		}
	}
	for _, subchart := range c.Dependencies() {
		if own, isGiven := values[subchart.Name()].(map[string]any); isGiven {
			more, err := s.check(subchart, own, append(slices.Clip(at), subchart.Name()))
			if faults = append(faults, more...); err != nil {
				unread = err
			}
		}
	}
	slices.Sort(faults)
	return slices.Compact(faults), unread
}

// describeInvalid says what the schema wants, and never what it was given.
func describeInvalid(invalid *jsonschema.ValidationError, at []string) (lines []string) {
	key := strings.Join(slices.Concat(at, invalid.InstanceLocation), ".")
	if key == "" {
		key = "the values"
	}
	switch wanted := invalid.ErrorKind.(type) {
	case *kind.Type, *kind.Enum, *kind.Const, *kind.Required, *kind.AdditionalProperties:
		return []string{key + ": " + wanted.LocalizedString(message.NewPrinter(language.English))}
	case *kind.Minimum:
		return []string{key + ": must be at least " + wanted.Want.RatString()}
	case *kind.Maximum:
		return []string{key + ": must be at most " + wanted.Want.RatString()}
	case *kind.Pattern:
		return []string{key + ": must match " + wanted.Want}
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range invalid.Causes {
			lines = append(lines, describeInvalid(cause, at)...)
		}
		return lines
	}
	return []string{key + ": fails the schema's " + strings.Join(append(invalid.ErrorKind.KeywordPath(), "rule"), " ")}
}
