package plan

import (
	"bytes"
	"runtime"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/sync/errgroup"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/textio"
)

type resourceChange struct {
	tfjson.ResourceChange
	Change *decodedChange `json:"change"`
}

// encodedChange restates tfjson.Change, so that the bulk of it is not decoded twice over.
type encodedChange struct {
	Actions         tfjson.Actions            `json:"actions"`
	Before          jsontext.Value            `json:"before"`
	After           map[string]jsontext.Value `json:"after"`
	AfterUnknown    mask                      `json:"after_unknown"`
	BeforeSensitive mask                      `json:"before_sensitive"`
	AfterSensitive  mask                      `json:"after_sensitive"`
	Importing       *tfjson.Importing         `json:"importing"`
	ReplacePaths    []any                     `json:"replace_paths"`
}

// decodedChange has "after" in two parts. Most attributes stay as they are, and those are decoded,
// redacted and handed to the rules once for both sides.
type decodedChange struct {
	encodedChange
	before, edited map[string]any
	unchanged      []string
}

func (c *decodedChange) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if err := json.UnmarshalDecode(decoder, &c.encodedChange); err != nil {
		return err
	}
	if c.After != nil {
		c.edited = map[string]any{}
	}
	if c.Before.Kind() == '{' {
		if err := c.readBefore(); err != nil {
			return err
		}
	}
	for name, raw := range c.After {
		var value any
		if err := json.Unmarshal(raw, &value, textio.Untyped); err != nil {
			return err
		}
		c.edited[name] = value
	}
	c.Before, c.After = nil, nil
	return nil
}

// readBefore also takes the attributes that stay as they are out of After.
func (c *decodedChange) readBefore() error {
	c.before = map[string]any{}
	unknown, _ := c.AfterUnknown.marks.(map[string]any)
	s := &scanner{decoder: jsontext.NewDecoder(bytes.NewBuffer(c.Before), textio.Untyped)}
	return s.object(func(name string) error {
		var value any
		start := s.decoder.InputOffset()
		if err := json.UnmarshalDecode(s.decoder, &value); err != nil {
			return err
		}
		c.before[name] = value
		if raw := bytes.TrimLeft(c.Before[start:s.decoder.InputOffset()], ": "); unknown[name] == nil && bytes.Equal(raw, c.After[name]) {
			c.unchanged = append(c.unchanged, name)
			delete(c.After, name)
		}
		return nil
	})
}

func (c *Change) addUnchanged(names []string) {
	c.Unchanged = make(map[string]bool, len(names))
	for _, name := range names {
		c.After[name], c.Unchanged[name] = c.Before[name], true
	}
}

func decodeAll[T any](raws []jsontext.Value) ([]T, error) {
	decoded := make([]T, len(raws))
	workers := min(runtime.GOMAXPROCS(0), len(raws))
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() (err error) {
			defer crash.Catch(&err)
			for i := worker; i < len(raws); i += workers {
				if err := unmarshal(raws[i], &decoded[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return decoded, group.Wait()
}
