package source

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/cattleguard/cattleguard/internal/plan"
)

// Target is a place in the configuration.
type Target struct {
	Address string
	// Attribute is a dotted path in the block; Item picks among repeated blocks on it, by their name.
	Attribute, Item string
	// ModuleGone says that the resource goes because its module instance does.
	ModuleGone bool
}

// Locate returns the nearest place to target that exists: the attribute, the block, the module
// call, or the module's main file. The file is empty if there is no source at all.
func (m *Module) Locate(target Target) (file string, line int) {
	current := m.folder(m.Dir)
	if current.mainFile == "" {
		return "", 0
	}
	nearest := hcl.Range{Filename: current.mainFile, Start: hcl.InitialPos}
	address, _ := plan.ParseAddress(target.Address)
	for _, name := range address.Modules {
		call := current.blocks["module."+name]
		if call == nil {
			current = nil
			break
		}
		nearest = call.DefRange
		if current = m.child(current, call); current == nil {
			break
		}
	}
	if current != nil && !target.ModuleGone {
		if block := current.blocks[address.Type+"."+address.Name]; block != nil {
			nearest = descend(block.Body, block.DefRange, strings.Split(target.Attribute, "."), target.Item)
		}
	}
	return m.Relative(nearest.Filename), nearest.Start.Line
}

func descend(body hcl.Body, nearest hcl.Range, path []string, item string) hcl.Range {
	if len(path) == 0 || path[0] == "" {
		return nearest
	}
	if found := attribute(body, path[0]); found != nil {
		return found.NameRange
	}
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		return nearest
	}
	var candidates []*hclsyntax.Block
	for _, block := range native.Blocks {
		if block.Type == path[0] || block.Type == "dynamic" && len(block.Labels) == 1 && block.Labels[0] == path[0] {
			candidates = append(candidates, block)
		}
	}
	for _, block := range candidates {
		name := literalString(contentOf(block), "name")
		if name != "" && name == item || len(candidates) == 1 && (name == "" || item == "") {
			return descend(contentOf(block), block.DefRange(), path[1:], item)
		}
	}
	return nearest
}

func contentOf(block *hclsyntax.Block) *hclsyntax.Body {
	for _, inner := range block.Body.Blocks {
		if block.Type == "dynamic" && inner.Type == "content" {
			return inner.Body
		}
	}
	return block.Body
}
