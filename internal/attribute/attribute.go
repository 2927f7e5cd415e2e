// Package attribute reads the tables that say what changing each attribute does.
package attribute

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/policies"
)

// These stand in a table for a change to the whole object.
const (
	Created   = "(created)"
	Deleted   = "(deleted)"
	Forgotten = "(forgotten)"
)

// Unjudged is the effect of an attribute that is listed, but whose effect nobody has established.
const Unjudged report.Effect = "unjudged"

// Row is one line of a table.
type Row struct {
	// Effect is what the change does where no rule finds more.
	Effect report.Effect `json:"effect"`
	Text   string        `json:"text"`
	// Machines says which ones restart: all, servers, etcd, pool, or none where only pods do.
	Machines string `json:"machines"`
	// Idle marks a diff that only the plan has: the server ends up as it was.
	Idle bool `json:"idle"`
	// Content marks an attribute that holds what nobody reads, such as a script. The row holds for none of its values.
	Content bool `json:"content"`
	// Unlisted marks a row for the keys that have none of their own. It holds for no value, but a finding can judge one.
	Unlisted bool `json:"unlisted"`
	Bounds
}

// Holds reports whether the row says all that an edit does.
func (r Row) Holds(before, after any) bool {
	return !r.Content && !r.Unlisted && r.allow(before, after)
}

// Restarts reports whether a change in the pool named edited restarts another pool's machines, or its own.
func (r Row) Restarts(edited, pool string, roles []string) bool {
	switch r.Machines {
	case "servers":
		return slices.Contains(roles, "etcd") || slices.Contains(roles, "control plane")
	case "etcd":
		return slices.Contains(roles, "etcd")
	case "pool":
		return pool == edited
	}
	return r.Machines == "all"
}

// file is one table. Its rows apply to each of Types, below each of the paths in Under.
type file struct {
	Types      []string       `json:"types"`
	Under      []string       `json:"under"`
	Attributes map[string]Row `json:"attributes"`
}

// everyType is the type of the rows that apply wherever a type's own table has none.
const everyType = "*"

// Tables holds the rows by resource type and path.
type Tables struct {
	rows map[string]map[string]Row
	// patterns has each type's paths with a *, the longest first.
	patterns map[string][]pattern
}

type pattern struct {
	path    string
	matches *regexp.Regexp
}

// Load reads the embedded tables.
func Load() (*Tables, error) {
	return load(func([]byte) bool { return true })
}

// LoadFor leaves out the tables that mention none of the types, since reading them all takes a tenth of a usual run.
func LoadFor(types []string) (*Tables, error) {
	return load(func(text []byte) bool {
		return slices.ContainsFunc(append(types, `types: ["*"]`), func(name string) bool { return bytes.Contains(text, []byte(name)) })
	})
}

func load(isWanted func(text []byte) bool) (*Tables, error) {
	names, err := fs.Glob(policies.FS, "attributes/*.yaml")
	if err != nil {
		return nil, err
	}
	t := &Tables{rows: map[string]map[string]Row{}, patterns: map[string][]pattern{}}
	for _, name := range names {
		if err := t.add(name, isWanted); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, patterns := range t.patterns {
		slices.SortFunc(patterns, func(a, b pattern) int { return len(b.path) - len(a.path) })
	}
	return t, nil
}

func (t *Tables) add(name string, isWanted func(text []byte) bool) error {
	text, err := fs.ReadFile(policies.FS, name)
	if err != nil || !isWanted(text) {
		return err
	}
	var table file
	if err := yaml.UnmarshalStrict(text, &table); err != nil {
		return err
	}
	prefix := ""
	if len(table.Under) > 0 {
		prefix = "{" + strings.Join(table.Under, ",") + "}."
	}
	for paths, row := range table.Attributes {
		if err := row.compile(); err != nil {
			return fmt.Errorf("%s: %w", paths, err)
		}
		for _, path := range expand(prefix + paths) {
			for _, resourceType := range table.Types {
				if err := t.set(resourceType, path, row); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (t *Tables) set(resourceType, path string, row Row) error {
	if t.rows[resourceType] == nil {
		t.rows[resourceType] = map[string]Row{}
	}
	if _, repeated := t.rows[resourceType][path]; repeated {
		return fmt.Errorf("%s.%s is classed twice", resourceType, path)
	}
	t.rows[resourceType][path] = row
	if strings.Contains(path, "*") {
		matches := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(path), `\*`, ".+") + `$`)
		t.patterns[resourceType] = append(t.patterns[resourceType], pattern{path, matches})
	}
	return nil
}

// expand reads a.{b,c} as a.b and a.c.
func expand(written string) (paths []string) {
	before, rest, found := strings.Cut(written, "{")
	if !found {
		return []string{written}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, ",") {
		paths = append(paths, expand(before+choice+after)...)
	}
	return paths
}

// Has reports whether a type has a table.
func (t *Tables) Has(resourceType string) bool {
	return t.rows[resourceType] != nil
}

// Find returns the row for a path. A map that is unknown as a whole goes by the row for its keys.
func (t *Tables) Find(resourceType, path string) (Row, bool) {
	for _, owner := range []string{resourceType, everyType} {
		// Nobody has looked at what creating an object of another type does.
		if owner == everyType && path == Created && !t.Has(resourceType) {
			break
		}
		if row, found := t.rows[owner][path]; found {
			return row, true
		}
		for _, p := range t.patterns[owner] {
			if p.path == path+".*" || p.matches.MatchString(path) {
				return t.rows[owner][p.path], true
			}
		}
	}
	return Row{}, false
}

// Types lists the types that have a table.
func (t *Tables) Types() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.rows)), func(name string) bool { return name == everyType })
}

// Paths lists the paths in a type's own table.
func (t *Tables) Paths(resourceType string) []string {
	return slices.Sorted(maps.Keys(t.rows[resourceType]))
}
