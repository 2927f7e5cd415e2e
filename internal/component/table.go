package component

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// The minors of Kubernetes that have tables.
const (
	FirstMinor = 30
	LastMinor  = 36
)

// Table names one table. Each component has one of its flags, under its own name.
type Table string

// The tables of the names that some flags take.
const (
	Gates       Table = "gate"
	Plugins     Table = "plugin"
	Controllers Table = "controller"
	Ciphers     Table = "cipher"
	// GateNeeds has, as each gate's Value, the gates that must be on with it.
	GateNeeds Table = "gate-needs"
	EtcdGates Table = "etcd-gate"
)

// The kinds of gates. A Partial one is not the same in every patch release of the minor.
const (
	Alpha   = "alpha"
	Beta    = "beta"
	Stable  = "stable"
	Locked  = "locked"
	Partial = "partial"
)

// Entry is a line of a table. It holds for a run of minors, which are etcd's own in etcd's tables.
type Entry struct {
	Table       Table
	Name        string
	First, Last int
	// Kind is a flag's type, or a gate's stage. Value is the default, or "" if none is known.
	Kind, Value string
}

func (e Entry) String() string {
	return strings.TrimRight(fmt.Sprintf("%s %s %d-%d %s %s", e.Table, e.Name, e.First, e.Last, e.Kind, e.Value), " ")
}

// ParseEntries reads lines as String writes them, and skips comments.
func ParseEntries(text string) []Entry {
	var entries []Entry
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fields := append(strings.SplitN(line, " ", 5), "", "", "", "")
		first, last, _ := strings.Cut(fields[2], "-")
		entries = append(entries, Entry{Table(fields[0]), fields[1], number(first), number(last), fields[3], fields[4]})
	}
	return entries
}

//go:embed tables.txt
var tablesText string

var tables = sync.OnceValue(func() map[Table]map[string][]Entry {
	all := map[Table]map[string][]Entry{}
	for _, entry := range ParseEntries(tablesText) {
		if all[entry.Table] == nil {
			all[entry.Table] = map[string][]Entry{}
		}
		all[entry.Table][entry.Name] = append(all[entry.Table][entry.Name], entry)
	}
	return all
})

// history has a name's entries, oldest first.
func (t Table) history(name string) []Entry {
	return tables()[t][name]
}

func (t Table) find(name string, minor int) (Entry, bool) {
	for _, entry := range t.history(name) {
		if entry.First <= minor && minor <= entry.Last {
			return entry, true
		}
	}
	return Entry{}, false
}

func (t Table) entries(minor int) []Entry {
	var entries []Entry
	for name := range tables()[t] {
		if entry, found := t.find(name, minor); found {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

// HasTable is true if the list's flags can be judged.
func (l List) HasTable() bool {
	return l.Component != CloudControllerManager && l.Release.Minor >= FirstMinor && l.Release.Minor <= LastMinor
}

// RKE2 and K3s have etcd 3.6 from this patch on, and 3.5 before it.
var hasEtcd36 = map[int]int{33: 11}

// TableMinor is the version by which the component's tables go.
func (l List) TableMinor() int {
	switch {
	case l.Component != Etcd:
		return l.Release.Minor
	case l.Release.has(hasEtcd36):
		return 6
	}
	return 5
}

// Defaults has the component's own default for each flag that has one.
func (l List) Defaults() map[string]string {
	defaults := map[string]string{}
	if !l.HasTable() {
		return defaults
	}
	for _, flag := range Table(l.Component).entries(l.TableMinor()) {
		if flag.Value != "" {
			defaults[flag.Name] = flag.Value
		}
	}
	return defaults
}
