package draw

import "regexp"

// Help is what a binary's --help offers. The draws rest on it, not on the checker's own tables.
type Help struct {
	Flags []Flag
	Gates []string
}

// Flag is a flag's name, and its type as the help words it.
type Flag struct{ Name, Type string }

var (
	flagLine = regexp.MustCompile(`(?m)^ {2,6}(?:-\w, )?--([a-z0-9_-]+)(?: (\S+))?`)
	gateLine = regexp.MustCompile(`(\w+)=true\|false \(`)
	// etcd's help shows each flag's default where the others show its type.
	etcdDefaults = map[string]*regexp.Regexp{
		"int":      regexp.MustCompile(`^'?\d+'?$`),
		"duration": regexp.MustCompile(`^'?\d+(ms|s|m|h)\w*'?$`),
		"bool":     regexp.MustCompile(`^'?(true|false)'?$`),
	}
)

// ReadHelp reads the output of a component's --help.
func ReadHelp(component, text string) Help {
	var help Help
	for _, match := range flagLine.FindAllStringSubmatch(text, -1) {
		help.Flags = append(help.Flags, Flag{match[1], typeOf(component, match[2])})
	}
	for _, match := range gateLine.FindAllStringSubmatch(text, -1) {
		help.Gates = append(help.Gates, match[1])
	}
	return help
}

func typeOf(component, word string) string {
	if component == "etcd" {
		for name, pattern := range etcdDefaults {
			if pattern.MatchString(word) {
				return name
			}
		}
		return "string"
	}
	switch word {
	case "":
		return "bool"
	case "int32", "int64", "uint", "uint32", "uint64", "Level":
		return "int"
	case "float32":
		return "float"
	}
	return word
}
