package plan

import "strings"

// Address is a resource address without its count and for_each keys.
type Address struct {
	Modules    []string
	Data       bool
	Type, Name string
}

// ParseAddress reads an address such as module.a["k"].rancher2_cluster.b[0].
func ParseAddress(address string) (Address, bool) {
	steps, ok := splitSteps(address)
	var parsed Address
	for len(steps) > 3 && steps[0] == "module" {
		parsed.Modules = append(parsed.Modules, steps[1])
		steps = steps[2:]
	}
	if len(steps) == 3 && steps[0] == "data" {
		parsed.Data, steps = true, steps[1:]
	}
	if !ok || len(steps) != 2 {
		return Address{}, false
	}
	parsed.Type, parsed.Name = steps[0], steps[1]
	return parsed, true
}

// String gives the address of the block that declares the resource.
func (a Address) String() string {
	if a.Data {
		return modulePrefix(a.Modules) + "data." + a.Type + "." + a.Name
	}
	return modulePrefix(a.Modules) + a.Type + "." + a.Name
}

func modulePrefix(modules []string) string {
	var prefix strings.Builder
	for _, module := range modules {
		prefix.WriteString("module." + module + ".")
	}
	return prefix.String()
}

// splitSteps splits at dots and drops the keys, inside which anything may stand.
func splitSteps(address string) (steps []string, ok bool) {
	for {
		end := strings.IndexAny(address, ".[")
		if end == 0 || address == "" {
			return nil, false
		}
		if end < 0 {
			return append(steps, address), true
		}
		steps, address = append(steps, address[:end]), address[end:]
		for strings.HasPrefix(address, "[") {
			if address, ok = skipKey(address); !ok {
				return nil, false
			}
		}
		if address == "" {
			return steps, true
		}
		if address, ok = strings.CutPrefix(address, "."); !ok {
			return nil, false
		}
	}
}

func skipKey(text string) (rest string, ok bool) {
	quoted := false
	for i := 1; i < len(text); i++ {
		switch {
		case quoted && text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case !quoted && text[i] == ']':
			return text[i+1:], true
		}
	}
	return "", false
}
