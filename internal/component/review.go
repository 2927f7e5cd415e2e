package component

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// FaultKind says what is wrong with a flag.
type FaultKind string

// The component does not start with any of these, but for the last two, which etcd passes over.
const (
	Malformed     FaultKind = "malformed"
	Unknown       FaultKind = "unknown"
	WrongType     FaultKind = "wrong-type"
	LockedGate    FaultKind = "locked-gate"
	UnmetNeed     FaultKind = "unmet-need"
	MixedPrefixes FaultKind = "mixed-prefixes"
	IgnoredKey    FaultKind = "ignored-key"
	IgnoredForm   FaultKind = "ignored-form"
)

// Fault is what the tables have against one flag.
type Fault struct {
	Kind FaultKind
	// Flag is the flag's name. Of a malformed item it is the first word.
	Flag string
	// Subject is the part at fault: the name that Table lacks, a value, or a gate.
	Subject string
	Table   Table
	// Type is the type that the value should have.
	Type string
	// Nearest is the real name that is most like an unknown one, if any is close. Owners are the components that have such a flag.
	Nearest string
	Owners  []string
	// Since is the version that dropped the name, and Arrives is a later one that brings the name.
	Since, Arrives string
	// IsRetired is true for a flag that went before the first table.
	IsRetired bool
	// Other is the value that a gate is locked to, or the gate that it needs.
	Other string
}

// Review holds a list against the tables. Doubtful are the flags of which the tables cannot tell.
func (l List) Review() (faults []Fault, doubtful []string) {
	r := &review{List: l}
	for _, item := range l.Malformed {
		r.inspectMalformed(item)
	}
	if !l.HasTable() {
		return r.faults, nil
	}
	if l.Component == Etcd {
		r.inspectEtcd()
		return r.faults, r.doubtful
	}
	var gates []string
	for _, arg := range l.Args {
		if r.inspect(arg) && arg.Name == gatesFlag {
			gates = append(gates, commaItems(arg.Value)...)
		}
	}
	r.inspectGates(Gates, gates)
	return r.faults, r.doubtful
}

type review struct {
	List
	faults   []Fault
	doubtful []string
}

func (r *review) add(fault Fault) {
	r.faults = append(r.faults, fault)
}

func (r *review) doubt(flag string) {
	r.doubtful = append(r.doubtful, flag)
}

var firstWord = regexp.MustCompile(`[a-zA-Z][\w.-]{0,63}`)

// inspectMalformed keeps no more of an item than a real flag's name, since the rest may be a secret.
func (r *review) inspectMalformed(item string) {
	fault := Fault{Kind: Malformed}
	if flag, isKnown := Table(r.Component).find(firstWord.FindString(item), r.TableMinor()); isKnown {
		fault.Flag = flag.Name
	}
	// What is not a key of etcd's config file is passed over, however it is written.
	if r.Component == Etcd {
		fault.Kind = IgnoredForm
	}
	r.add(fault)
}

// namesTaken gives the table of the names that a flag lists.
var namesTaken = map[string]Table{
	"enable-admission-plugins": Plugins, "disable-admission-plugins": Plugins, "admission-control": Plugins,
	"controllers": Controllers, "tls-cipher-suites": Ciphers,
}

// The tables are of Linux, and a selector may pick Windows machines.
var windowsFlags = map[Name][]string{
	Kubelet: {"windows-priorityclass", "windows-service"},
	Proxy:   {"enable-dsr", "forward-healthcheck-vip", "network-name", "root-hnsendpoint-name", "source-vip", "windows-priorityclass", "windows-service"},
}

// inspect reports whether the component can parse the flag.
func (r *review) inspect(arg Arg) bool {
	flag, isKnown := Table(r.Component).find(arg.Name, r.TableMinor())
	// K3s calls the components inside its own process, past the step at which most of them accept underscores.
	if arg.HasUnderscores && r.Release.K3s {
		r.doubt(arg.Name)
	}
	switch {
	case r.isTakenOut(arg.Name):
	case r.IsSelected && slices.Contains(windowsFlags[r.Component], arg.Name), r.isAddedByK3s(arg.Name):
		r.doubt(arg.Name)
	case !isKnown:
		r.add(r.unknown(Table(r.Component), arg.Name, arg.Name))
	case arg.IsOpaque:
		r.doubt(arg.Name)
	case !valueTypes[flag.Kind](arg.Value):
		r.add(Fault{Kind: WrongType, Flag: arg.Name, Subject: arg.Value, Type: flag.Kind})
	default:
		r.inspectNames(arg)
		return true
	}
	return false
}

func (r *review) inspectNames(arg Arg) {
	table, takesNames := namesTaken[arg.Name]
	if !takesNames {
		return
	}
	names, _ := csv.NewReader(strings.NewReader(arg.Value)).Read()
	for _, name := range names {
		if table == Controllers && name == "*" {
			continue
		}
		if table == Controllers {
			name = strings.TrimPrefix(name, "-")
		}
		if _, isKnown := table.find(name, r.TableMinor()); !isKnown {
			r.add(r.unknown(table, arg.Name, name))
		}
	}
}
