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
	outputs                         map[string]output
	changes, drift, deferred, state []jsontext.Value
	others                          Others
	infrastructure                  *gatherer
	config                          configuration
}

type output struct {
	Before          any  `json:"before"`
	After           any  `json:"after"`
	BeforeSensitive mask `json:"before_sensitive"`
	AfterSensitive  mask `json:"after_sensitive"`
}

// scanner walks a plan once, holding one resource at a time of those it does not keep.
type scanner struct {
	decoder          *jsontext.Decoder
	allTypes         bool
	skipsOtherBlocks bool
	// keptBytes and keptValues measure what is held, against the limits.
	keptBytes, keptValues int
}

func scan(decoder *jsontext.Decoder, options Options) (*document, error) {
	s := &scanner{decoder: decoder, allTypes: options.AllTypes}
	d := &document{has: map[string]bool{}, infrastructure: &gatherer{vault: options.Vault}}
	err := s.object(func(key string) error {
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
			return s.resources(&d.changes, d.addOther)
		case "output_changes":
			return s.sensitiveOutputs(d)
		case "resource_drift":
			return s.resources(&d.drift, nil)
		case "deferred_changes":
			return s.resources(&d.deferred, nil)
		case "prior_state":
			return s.values(&d.state)
		case "planned_values", "values":
			return s.values(nil)
		case "configuration":
			s.skipsOtherBlocks = !d.mayNeedOtherBlocks()
			return s.configuration(&d.config)
		}
		return s.skip()
	})
	if err == nil && s.keptValues > freeValues+int(decoder.InputOffset())/bytesPerValue {
		err = errTooDense
	}
	return d, err
}

// sensitiveOutputs keeps the outputs that may be marked, so that copies of their values can be hidden.
func (s *scanner) sensitiveOutputs(d *document) error {
	d.outputs = map[string]output{}
	return s.object(func(name string) error {
		raw, err := s.decoder.ReadValue()
		if err != nil {
			return err
		}
		var marks struct {
			Before mask `json:"before_sensitive"`
			After  mask `json:"after_sensitive"`
		}
		if err := unmarshal(raw, &marks); err != nil || marks.Before.marks == nil && marks.After.marks == nil {
			return err
		}
		var marked output
		if err := s.keep(raw); err != nil {
			return err
		}
		err = unmarshal(raw, &marked)
		d.outputs[name] = marked
		return err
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
			return s.resources(kept, nil)
		}
		return s.skip()
	})
}

// resources collects those that rules may read. If see is set, it is shown each resource, and told whether that is kept.
func (s *scanner) resources(kept *[]jsontext.Value, see func(raw jsontext.Value, isKept bool) error) error {
	return s.list(func() error {
		raw, err := s.decoder.ReadValue()
		if err != nil || kept == nil {
			return err
		}
		if raw.Kind() != '{' {
			return errShape
		}
		isKept := s.allTypes || mayMatter(raw)
		if isKept {
			*kept = append(*kept, raw.Clone())
			err = s.keep(raw)
		}
		if err == nil && see != nil {
			err = see(raw, isKept)
		}
		return err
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
	if s.keptBytes += len(raw); s.keptBytes > maxKeptBytes {
		return &textio.LimitError{What: "the part of the plan that rules read", Bytes: maxKeptBytes}
	}
	values := countValues(raw)
	s.keptValues += values
	switch {
	case tooDeep(raw):
		return errTooDeep
	// What is kept may come first in the file, so the rest gets the benefit of the doubt until the end.
	case values > maxResourceValues || s.keptValues > freeValues+int(s.decoder.InputOffset())/wholeBytesPerValue:
		return errTooDense
	}
	return nil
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
