package component

import (
	"slices"
	"strings"
	"testing"
)

func TestTablesAreSound(t *testing.T) {
	for table, names := range tables() {
		for name, history := range names {
			for i, entry := range history {
				if entry.First > entry.Last || entry.Last > LastMinor || i > 0 && entry.First <= history[i-1].Last {
					t.Errorf("%s: its minors are out of order", entry)
				}
				checkEntry(t, entry)
			}
			if strings.ContainsAny(name, "=,_ ") && table != Ciphers {
				t.Errorf("%s has the name %q, which no list can spell", table, name)
			}
		}
	}
}

func checkEntry(t *testing.T, entry Entry) {
	t.Helper()
	switch entry.Table {
	case Plugins, Controllers, Ciphers:
	case Gates, EtcdGates:
		if !slices.Contains([]string{Alpha, Beta, Stable, Locked, Partial}, entry.Kind) || entry.Value != "true" && entry.Value != "false" {
			t.Errorf("%s: no stage, or no default", entry)
		}
	case GateNeeds:
		for _, name := range append(commaItems(entry.Value), entry.Name) {
			if _, isKnown := Gates.find(name, entry.Last); !isKnown {
				t.Errorf("%s: %s is no gate", entry, name)
			}
		}
	case Table(Etcd):
		if !strings.HasPrefix(entry.Kind, "etcd-") {
			t.Errorf("%s: not a type of etcd's", entry)
		}
	default:
		if parses := valueTypes[entry.Kind]; parses == nil || entry.Value != "" && !parses(entry.Value) {
			t.Errorf("%s: the type is unknown, or refuses the default", entry)
		}
	}
}

func TestEveryMinorHasEveryTable(t *testing.T) {
	least := map[Table]int{
		Table(APIServer): 150, Table(ControllerManager): 130, Table(Scheduler): 50, Table(Kubelet): 130, Table(Proxy): 50,
		Gates: 150, Plugins: 30, Controllers: 80, Ciphers: 20,
	}
	for minor := FirstMinor; minor <= LastMinor; minor++ {
		for table, want := range least {
			if got := len(table.entries(minor)); got < want {
				t.Errorf("%s has %d entries for 1.%d, and should have at least %d", table, got, minor, want)
			}
		}
	}
}

// A cluster with no flags of its own starts, so the tables must accept the distribution's flags and every gate's default.
func TestTablesAcceptWhatAClusterStartsWith(t *testing.T) {
	for minor := FirstMinor; minor <= LastMinor; minor++ {
		for _, name := range Names {
			list := List{Component: name, Release: Release{Minor: minor}, Settings: Settings{Profile: "cis"}}
			for flag, values := range list.Effective() {
				list.Args = append(list.Args, Arg{Name: flag, Operator: "=", Value: values[0]})
			}
			if name == Kubelet {
				list.Args = append(list.Args, Arg{Name: gatesFlag, Operator: "=", Value: "ContextualLogging=true"})
			}
			if faults, _ := list.Review(); len(faults) > 0 {
				t.Errorf("%s 1.%d: %+v", name, minor, faults)
			}
		}
	}
}
