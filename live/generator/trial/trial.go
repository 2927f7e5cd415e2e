// Package trial makes changes of one attribute each, from the provider's schema and a seed.
package trial

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"sigs.k8s.io/yaml"
)

var (
	//go:embed subjects.yaml
	subjectsFile []byte
	//go:embed values.yaml
	valuesFile []byte
)

// Body is a block in Terraform's JSON syntax.
type Body = map[string]any

type subject struct {
	Type string
	Base Body
	// Beside holds the resources, by type, that each trial needs one of its own of.
	Beside     map[string]Body
	Only, Skip *regexp.Regexp
}

func (s subject) covers(path string) bool {
	return (s.Only == nil || s.Only.MatchString(path)) && (s.Skip == nil || !s.Skip.MatchString(path))
}

type valueRow struct {
	For         *regexp.Regexp
	Edit, Wrong []any
}

// Generator holds the tables that trials are made from.
type Generator struct {
	Shared   Resources
	Subjects []subject
	values   []valueRow
}

// Load reads the embedded tables.
func Load() (*Generator, error) {
	g := &Generator{}
	return g, errors.Join(yaml.UnmarshalStrict(subjectsFile, g), yaml.UnmarshalStrict(valuesFile, &g.values))
}

// Trial is one resource, before and after one of its attributes is set. Before is nil if it is created so.
type Trial struct {
	Type, Label, Attribute string
	Value                  any
	Before, After          Body
	Beside                 map[string]Body
}

// Address is the resource's in the configuration.
func (t Trial) Address() string { return t.Type + "." + t.Label }

func (t Trial) String() string {
	moment := "update"
	if t.Before == nil {
		moment = "create"
	}
	value, _ := json.Marshal(t.Value)
	return fmt.Sprintf("%s %s: %s = %s", moment, t.Address(), t.Attribute, value)
}

// Trials gives each attribute of the matching types a wrong value and an edit, in an order that the seed decides.
func (g *Generator) Trials(schemas map[string]*tfjson.Schema, types *regexp.Regexp, seed uint64) (trials []Trial) {
	for _, s := range g.Subjects {
		if schemas[s.Type] == nil || !types.MatchString(s.Type) {
			continue
		}
		attributes := attributesOf(schemas[s.Type].Block)
		for _, a := range attributes {
			if s.covers(strings.Join(a.path, ".")) {
				trials = append(trials, g.trialsOf(s, a, attributes, seed)...)
			}
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	for i := range trials {
		trials[i].Label = fmt.Sprint("t", i)
	}
	return trials
}

// trialsOf draws from a source of the attribute's own, so that a seed gives it the same values whatever else is tried.
func (g *Generator) trialsOf(s subject, a attribute, all []attribute, seed uint64) (trials []Trial) {
	dotted, name := strings.Join(a.path, "."), fnv.New64()
	name.Write([]byte(s.Type + dotted))
	random, row := rand.New(rand.NewPCG(seed, name.Sum64())), g.rowFor(s.Type, a)
	add := func(values []any, before Body) {
		if len(values) == 0 {
			return
		}
		value := values[random.IntN(len(values))]
		after := g.withValue(s, all, a.path, value)
		trials = append(trials, Trial{Type: s.Type, Attribute: dotted, Value: value, Before: before, After: after, Beside: s.Beside})
	}
	add(row.Edit, s.Base)
	// A slip is as likely in a new resource as in an edit, and Rancher checks the two differently.
	add(row.Wrong, []Body{nil, s.Base}[random.IntN(2)])
	return trials
}

func (g *Generator) rowFor(resourceType string, a attribute) valueRow {
	described := resourceType + " " + strings.Join(a.path, ".") + " " + a.kind
	for _, row := range g.values {
		if row.For.MatchString(described) {
			return row
		}
	}
	return valueRow{}
}

// withValue copies the subject's base and sets path in it. A block that it has to add gets its required attributes.
func (g *Generator) withValue(s subject, all []attribute, path []string, value any) Body {
	root := copyOf(s.Base)
	body := root
	for depth, name := range path[:len(path)-1] {
		blocks, _ := body[name].([]any)
		if len(blocks) == 0 {
			blocks = []any{g.leastBlock(s.Type, all, path[:depth+1])}
			body[name] = blocks
		}
		body, _ = blocks[0].(Body)
	}
	body[path[len(path)-1]] = value
	return root
}

func (g *Generator) leastBlock(resourceType string, all []attribute, path []string) Body {
	block := Body{}
	for _, a := range all {
		last := len(a.path) - 1
		if !a.required || !slices.Equal(a.path[:last], path) {
			continue
		}
		if edits := g.rowFor(resourceType, a).Edit; len(edits) > 0 {
			block[a.path[last]] = edits[0]
		}
	}
	return block
}

// copyOf is deep. A body came from JSON, so it goes through JSON without fail.
func copyOf(body Body) (copied Body) {
	encoded, _ := json.Marshal(body)
	_ = json.Unmarshal(encoded, &copied)
	return copied
}
