package plan

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Address is a resource address without its count and for_each keys.
type Address struct {
	Modules    []string
	Data       bool
	Type, Name string
}

// ParseAddress reads an address such as module.a["k"].rancher2_cluster.b[0].
func ParseAddress(address string) (Address, bool) {
	steps := namesIn(address)
	var parsed Address
	for len(steps) > 3 && steps[0] == "module" {
		parsed.Modules = append(parsed.Modules, steps[1])
		steps = steps[2:]
	}
	if len(steps) == 3 && steps[0] == "data" {
		parsed.Data, steps = true, steps[1:]
	}
	if len(steps) != 2 {
		return Address{}, false
	}
	parsed.Type, parsed.Name = steps[0], steps[1]
	return parsed, true
}

// String gives the address of the block that declares the resource.
func (a Address) String() string {
	var prefix strings.Builder
	for _, module := range a.Modules {
		prefix.WriteString("module." + module + ".")
	}
	if a.Data {
		prefix.WriteString("data.")
	}
	return prefix.String() + a.Type + "." + a.Name
}

// Older versions of Terraform quote a key as Go does, which HCL cannot always read.
var quotedKey = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// namesIn gives the steps of an address or a reference, without the keys. It is empty for anything else.
func namesIn(address string) (names []string) {
	traversal, problems := hclsyntax.ParseTraversalAbs([]byte(quotedKey.ReplaceAllString(address, "0")), "", hcl.InitialPos)
	if problems.HasErrors() {
		return nil
	}
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		}
	}
	return names
}
