package plan

import (
	"bytes"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const providerPrefix = "rancher2_"

// document holds the parts of a plan that rules read. Resources stay undecoded until they are needed.
type document struct {
	has                                        map[string]bool
	formatVersion, terraformVersion, timestamp string
	errored                                    bool
	variables                                  map[string]struct {
		Value any `json:"value"`
	}
	changes, drift, deferred, state []jsontext.Value
	config                          configuration
}

// scanner walks a plan once, holding one resource at a time of those it does not keep.
type scanner struct {
	decoder  *jsontext.Decoder
	allTypes bool
	kept     int
}

func scan(decoder *jsontext.Decoder, allTypes bool) (*document, error) {
	s := &scanner{decoder: decoder, allTypes: allTypes}
	d := &document{has: map[string]bool{}}
	return d, s.object(func(key string) error {
		if len(d.has) < 1000 {
			d.has[key] = true
		}
		switch key {
		case "format_version":
			return s.decode(&d.formatVersion)
		case "terraform_version":
			return s.decode(&d.terraformVersion)
		case "timestamp":
			return s.decode(&d.timestamp)
		case "errored":
			return s.decode(&d.errored)
		case "variables":
			return s.decode(&d.variables)
		case "resource_changes":
			return s.resources(&d.changes)
		case "resource_drift":
			return s.resources(&d.drift)
		case "deferred_changes":
			return s.resources(&d.deferred)
		case "prior_state":
			return s.values(&d.state)
		case "planned_values", "values":
			return s.values(nil)
		case "configuration":
			return s.configuration(&d.config)
		}
		return s.skip()
	})
}

// values walks a tree of modules, and collects its resources unless kept is nil.
func (s *scanner) values(kept *[]jsontext.Value) error {
	return s.object(func(key string) error {
		switch key {
		case "values", "root_module":
			return s.values(kept)
		case "child_modules":
			return s.list(func() error { return s.values(kept) })
		case "resources":
			return s.resources(kept)
		}
		return s.skip()
	})
}

func (s *scanner) resources(kept *[]jsontext.Value) error {
	return s.list(func() error {
		raw, err := s.decoder.ReadValue()
		if err != nil || kept == nil {
			return err
		}
		if raw.Kind() != '{' {
			return errShape
		}
		if !s.allTypes && !mayMatter(raw) {
			return nil
		}
		*kept = append(*kept, raw.Clone())
		return s.keep(raw)
	})
}

// mayMatter lets through every rancher2 resource, however it is escaped, and every deferred read.
// It errs towards keeping: the decoded type decides.
func mayMatter(raw []byte) bool {
	for _, sign := range []string{providerPrefix, `"read"`, `\u005`, `\u006`, `\u007`, `\u0032`} {
		if bytes.Contains(raw, []byte(sign)) {
			return true
		}
	}
	return false
}

func (s *scanner) keep(raw []byte) error {
	if s.kept += len(raw); s.kept > maxKeptBytes {
		return &textio.LimitError{What: "the part of the plan that rules read", Bytes: maxKeptBytes}
	}
	if tooDeep(raw) {
		return errTooDeep
	}
	return nil
}

func tooDeep(raw []byte) bool {
	if bytes.Count(raw, []byte("{"))+bytes.Count(raw, []byte("[")) <= maxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			if depth++; depth > maxDepth {
				return true
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return false
}

func (s *scanner) decode(into any) error {
	raw, err := s.decoder.ReadValue()
	if err != nil {
		return err
	}
	if err := s.keep(raw); err != nil {
		return err
	}
	return unmarshal(raw, into)
}

func (s *scanner) skip() error {
	return s.decoder.SkipValue()
}

func (s *scanner) object(member func(key string) error) error {
	return s.container('{', '}', func() error {
		key, err := s.decoder.ReadToken()
		if err != nil {
			return err
		}
		return member(key.String())
	})
}

func (s *scanner) list(item func() error) error {
	return s.container('[', ']', item)
}

func (s *scanner) container(opening, closing jsontext.Kind, next func() error) error {
	token, err := s.decoder.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() != opening:
		return errShape
	case s.decoder.StackDepth() > maxDepth:
		return errTooDeep
	}
	for s.decoder.PeekKind() != closing {
		if err := next(); err != nil {
			return err
		}
	}
	_, err = s.decoder.ReadToken()
	return err
}

func unmarshal(raw []byte, into any) error {
	return json.Unmarshal(raw, into, textio.Lenient)
}
