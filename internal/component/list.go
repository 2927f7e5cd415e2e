package component

import (
	"maps"
	"slices"
)

// List is the flags that a component has from its machine setting.
type List struct {
	Component Name
	Release   Release
	Args      []Arg
	// Malformed are the items that are no flags.
	Malformed []string
	// IsSelected is true if only the machines that a selector picks get the list.
	IsSelected bool
	// Settings are the machine's other settings, from which the distribution makes flags of its own.
	Settings Settings
}

// Given has the values that were written for each flag, in their order.
func (l List) Given() map[string][]string {
	given := map[string][]string{}
	for _, arg := range l.Args {
		given[arg.Name] = append(given[arg.Name], arg.Value)
	}
	return given
}

// Effective has the values that the component gets for each flag, the distribution's own among them.
func (l List) Effective() map[string][]string {
	own := l.ownFlags()
	effective := map[string][]string{}
	for _, arg := range l.Args {
		values, isRepeated := effective[arg.Name]
		if initial, isOwn := own.replaceable[arg.Name]; isOwn && !isRepeated && (arg.Operator == "+=" || arg.Operator == "-=") {
			values = []string{initial}
		}
		switch {
		case l.Component == Etcd && arg.Operator != "=", l.isTakenOut(arg.Name):
		case l.Component == Etcd:
			effective[arg.Name] = []string{arg.Value}
		case arg.Operator == "-=":
			effective[arg.Name] = slices.Insert(values, 0, arg.Value)
		default:
			effective[arg.Name] = append(values, arg.Value)
		}
	}
	unlessGiven := maps.Clone(own.inFile)
	maps.Copy(unlessGiven, own.replaceable)
	for name, value := range unlessGiven {
		if effective[name] == nil {
			effective[name] = []string{value}
		}
	}
	for name, value := range own.leading {
		effective[name] = slices.Insert(effective[name], 0, value)
	}
	return effective
}

func (l List) gives(name string) bool {
	return slices.ContainsFunc(l.Args, func(arg Arg) bool { return arg.Name == name && arg.Value != "" })
}
