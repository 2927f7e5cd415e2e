package draw

import (
	_ "embed"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed values.yaml
var valuesFile []byte

type values struct {
	Ordinary, Edge map[string][]string // by type
	Named          map[string][]string // by flag, or by component/flag
	Related        map[string][][]string
	Never          []string
}

// Drawer draws trials. The same seed and binaries give the same trials in the same order.
type Drawer struct {
	random *rand.Rand
	values values
	helps  map[string]map[string]Help
}

// New takes the helps by component, and then by minor version.
func New(seed uint64, helps map[string]map[string]Help) (*Drawer, error) {
	d := &Drawer{random: rand.New(rand.NewPCG(seed, 0)), helps: helps}
	return d, yaml.Unmarshal(valuesFile, &d.values)
}

func pick[T any](d *Drawer, items []T) T { return items[d.random.IntN(len(items))] }

// Next draws one trial.
func (d *Drawer) Next() Trial {
	for {
		component := pick(d, slices.Sorted(maps.Keys(d.helps)))
		minors := slices.Sorted(maps.Keys(d.helps[component]))
		at := d.random.IntN(len(minors))
		t := Trial{Component: component, From: minors[at], To: minors[at]}
		switch pick(d, []string{"ordinary", "edge", "edge", "named", "named", "related", "related", "typo", "gate", "upgrade"}) {
		case "ordinary":
			t.Flags = d.typed(t, d.flags(t.Component, t.From), d.values.Ordinary)
		case "edge":
			t.Flags = d.typed(t, d.flags(t.Component, t.From), d.values.Edge)
		case "named":
			t.Flags = d.named(t)
		case "related":
			t.Flags = d.related(t)
		case "typo":
			t.Flags = d.typo(t)
		case "gate":
			// Another version's gates are the ones that may be locked or gone.
			t.Flags = d.gate(d.helps[component][pick(d, minors)].Gates)
		case "upgrade":
			t.To = minors[min(at+1, len(minors)-1)]
			t.Flags = d.kept(t)
		}
		if len(t.Flags) > 0 {
			return t
		}
	}
}

func (d *Drawer) flags(component, minor string) []Flag {
	return slices.DeleteFunc(slices.Clone(d.helps[component][minor].Flags), func(f Flag) bool {
		return slices.Contains(d.values.Never, f.Name)
	})
}

func (d *Drawer) namedValues(component, flag string) []string {
	if own, ok := d.values.Named[component+"/"+flag]; ok {
		return own
	}
	return d.values.Named[flag]
}

// typed gives one of the flags a value: one that was written for it, or else one of its type.
func (d *Drawer) typed(t Trial, flags []Flag, byType map[string][]string) []string {
	if len(flags) == 0 {
		return nil
	}
	flag := pick(d, flags)
	choices := byType[flag.Type]
	if named := d.namedValues(t.Component, flag.Name); len(named) > 0 && (len(choices) == 0 || d.random.IntN(4) > 0) {
		choices = named
	}
	if len(choices) == 0 {
		return nil
	}
	return []string{flag.Name + "=" + pick(d, choices)}
}

func (d *Drawer) named(t Trial) []string {
	return d.typed(t, slices.DeleteFunc(d.flags(t.Component, t.From), func(f Flag) bool {
		return d.namedValues(t.Component, f.Name) == nil
	}), nil)
}

// related sets two or three flags of a group that bear on each other.
func (d *Drawer) related(t Trial) (flags []string) {
	group := pick(d, d.values.Related[t.Component])
	for _, i := range d.random.Perm(len(group))[:min(len(group), 2+d.random.IntN(2))] {
		if strings.Contains(group[i], "=") {
			flags = append(flags, group[i])
			continue
		}
		only := slices.DeleteFunc(d.flags(t.Component, t.From), func(f Flag) bool { return f.Name != group[i] })
		flags = append(flags, d.typed(t, only, d.values.Ordinary)...)
	}
	return flags
}

// typo drops one character of a flag's name or value.
func (d *Drawer) typo(t Trial) []string {
	flags := d.named(t)
	if len(flags) == 0 {
		return nil
	}
	at := d.random.IntN(len(flags[0]))
	// A slip in a path is refused for the machine's files, which no plan shows.
	if flags[0][at] == '=' || strings.Contains(flags[0], "=/") {
		return nil
	}
	return []string{flags[0][:at] + flags[0][at+1:]}
}

func (d *Drawer) gate(gates []string) []string {
	if len(gates) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("feature-gates=%s=%t", pick(d, gates), d.random.IntN(2) == 0)}
}

// kept draws a flag or a gate to carry through an upgrade, mostly one that the new version's help no longer shows.
func (d *Drawer) kept(t Trial) []string {
	flags, gates := d.flags(t.Component, t.From), slices.Clone(d.helps[t.Component][t.From].Gates)
	if next := d.helps[t.Component][t.To]; d.random.IntN(3) > 0 {
		flags = slices.DeleteFunc(flags, func(f Flag) bool { return slices.Contains(next.Flags, f) })
		gates = slices.DeleteFunc(gates, func(gate string) bool { return slices.Contains(next.Gates, gate) })
	}
	if d.random.IntN(2) == 0 {
		return d.gate(gates)
	}
	return d.typed(t, flags, d.values.Ordinary)
}
