package plan

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// configuration is the plan's copy of the source code. terraform-json's own type for it decodes
// every resource of every provider, several times over.
type configuration struct {
	providers map[string]providerBlock
	root      module
}

type providerBlock struct {
	Name              string         `json:"name"`
	FullName          string         `json:"full_name"`
	ModuleAddress     string         `json:"module_address"`
	VersionConstraint string         `json:"version_constraint"`
	Expressions       map[string]any `json:"expressions"`
}

type module struct {
	parent *module
	// prefix is the module's own address with a dot; arguments are the expressions in its call.
	prefix    string
	arguments map[string]any
	children  map[string]*module
	resources map[string]*resourceBlock
	others    map[string]*otherBlock
	outputs   map[string]struct {
		Expression any `json:"expression"`
	}
	variables map[string]struct {
		Default   any  `json:"default"`
		Sensitive bool `json:"sensitive"`
	}
}

type resourceBlock struct {
	Mode        string         `json:"mode"`
	Type        string         `json:"type"`
	Name        string         `json:"name"`
	ProviderKey string         `json:"provider_config_key"`
	Expressions map[string]any `json:"expressions"`
	ForEach     any            `json:"for_each_expression"`

	module    *module
	literals  map[string]any
	blankable map[string][]string
}

func (s *scanner) configuration(into *configuration) error {
	return s.object(func(key string) error {
		switch key {
		case "provider_config":
			return s.decode(&into.providers)
		case "root_module":
			return s.module(&into.root)
		}
		return s.skip()
	})
}

func (s *scanner) module(m *module) error {
	m.children, m.resources, m.others = map[string]*module{}, map[string]*resourceBlock{}, map[string]*otherBlock{}
	return s.object(func(key string) error {
		switch key {
		case "variables":
			return s.decode(&m.variables)
		case "outputs":
			return s.decode(&m.outputs)
		case "resources":
			return s.resourceBlocks(m)
		case "module_calls":
			return s.object(func(name string) error { return s.moduleCall(m, name) })
		}
		return s.skip()
	})
}

func (s *scanner) resourceBlocks(m *module) error {
	var kept []jsontext.Value
	see := m.addOtherBlock
	if s.skipsOtherBlocks {
		see = nil
	}
	if err := s.resources(&kept, see); err != nil {
		return err
	}
	for _, raw := range kept {
		block := &resourceBlock{module: m}
		if err := unmarshal(raw, block); err != nil {
			return err
		}
		if block.Mode != "data" {
			m.resources[block.Type+"."+block.Name] = block
		}
	}
	return nil
}

func (s *scanner) moduleCall(parent *module, name string) error {
	child := &module{parent: parent, prefix: parent.prefix + "module." + name + "."}
	parent.children[name] = child
	return s.object(func(key string) error {
		switch key {
		case "expressions":
			return s.decode(&child.arguments)
		case "module":
			return s.module(child)
		}
		return s.skip()
	})
}

// block returns the block that declares address, or nil if it is gone from the configuration.
func (c *configuration) block(address Address) *resourceBlock {
	return c.module(address).resources[address.Type+"."+address.Name]
}

// module returns the module that address is in, or an empty one if that is gone from the configuration.
func (c *configuration) module(address Address) *module {
	m := &c.root
	for _, name := range address.Modules {
		if m = m.children[name]; m == nil {
			return &module{}
		}
	}
	return m
}

// missing gives the outermost part of address that the configuration lacks, or "".
func (c *configuration) missing(address Address) string {
	m := &c.root
	for _, name := range address.Modules {
		if m.children[name] == nil {
			return m.prefix + "module." + name
		}
		m = m.children[name]
	}
	if m.resources[address.Type+"."+address.Name] == nil {
		return address.String()
	}
	return ""
}

// literal reduces an expression, or a block of them, to its constants.
func literal(expression any) any {
	switch node := expression.(type) {
	case []any:
		blocks := make([]any, len(node))
		for i, block := range node {
			fields, _ := block.(map[string]any)
			blocks[i] = literals(fields)
		}
		return blocks
	case map[string]any:
		if value, ok := node["constant_value"]; ok {
			return value
		}
		if _, refers := node["references"]; !refers && len(node) > 0 {
			return literals(node)
		}
	}
	return Unknown
}

func literals(expressions map[string]any) map[string]any {
	values := make(map[string]any, len(expressions))
	for name, expression := range expressions {
		values[name] = literal(expression)
	}
	return values
}

func references(expression any) []string {
	var found []string
	switch node := expression.(type) {
	case string:
		found = append(found, node)
	case []any:
		for _, item := range node {
			found = append(found, references(item)...)
		}
	case map[string]any:
		for name, child := range node {
			if name != "constant_value" {
				found = append(found, references(child)...)
			}
		}
	}
	return found
}

// sources gives the blocks behind an attribute.
func (b *resourceBlock) sources(attribute string) []string {
	found := map[string]bool{}
	b.follow(expressionsAt(b.Expressions, attribute), func(in *module, block, _ string) { found[in.prefix+block] = true })
	return slices.Sorted(maps.Keys(found))
}

// follow goes from an expression through module variables and outputs, and visits each reference to a block.
// Plans leave out locals, so a trail ends at one.
func (b *resourceBlock) follow(start any, visit func(in *module, block, reference string)) {
	visited := map[string]bool{}
	var follow func(m *module, expression any)
	follow = func(m *module, expression any) {
		for _, reference := range references(expression) {
			steps := namesIn(reference)
			if len(steps) < 2 || visited[m.prefix+reference] {
				continue
			}
			visited[m.prefix+reference] = true
			switch kind := steps[0]; {
			case kind == "var" && m.parent != nil:
				follow(m.parent, m.arguments[steps[1]])
			case kind == "module" && len(steps) > 2 && m.children[steps[1]] != nil:
				follow(m.children[steps[1]], m.children[steps[1]].outputs[steps[2]].Expression)
			case kind == "each" && m == b.module:
				follow(m, b.ForEach)
			case kind == "data" && len(steps) > 2:
				visit(m, "data."+steps[1]+"."+steps[2], reference)
			case !slices.Contains([]string{"var", "module", "each", "data", "local", "count", "path", "terraform"}, kind):
				visit(m, kind+"."+steps[1], reference)
			}
		}
	}
	follow(b.module, start)
}

// expressionsAt gathers the expressions at a dotted path, from every repeated block on the way.
func expressionsAt(expressions map[string]any, path string) []any {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		return []any{expressions[name]}
	}
	var found []any
	blocks, _ := expressions[name].([]any)
	for _, block := range blocks {
		fields, _ := block.(map[string]any)
		found = append(found, expressionsAt(fields, rest)...)
	}
	return found
}
