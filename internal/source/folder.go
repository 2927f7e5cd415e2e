package source

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const maxSourceBytes = 16 << 20

// folder is one module's files. Source only adds detail, so a file that does not parse is skipped.
type folder struct {
	dir string
	// blocks are keyed "TYPE.NAME" and "module.NAME".
	blocks map[string]*hcl.Block
	// locals and defaults hold the expressions of local values and of variables' defaults.
	locals, defaults map[string]hcl.Expression
	// mainFile is where a block that is gone is reported.
	mainFile string
	// overridden is true if an override file may replace any expression.
	overridden bool
	files      []string

	hasBackend, hasProvider, usesRancher bool
}

var moduleSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "resource", LabelNames: []string{"type", "name"}},
	{Type: "module", LabelNames: []string{"name"}},
	{Type: "variable", LabelNames: []string{"name"}},
	{Type: "locals"},
	{Type: "provider", LabelNames: []string{"name"}},
	{Type: "terraform"},
}}

func (m *Module) folder(dir string) *folder {
	if known := m.folders[dir]; known != nil {
		return known
	}
	f := &folder{dir: dir, blocks: map[string]*hcl.Block{}, locals: map[string]hcl.Expression{}, defaults: map[string]hcl.Expression{}}
	m.folders[dir] = f
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".json")
		if extension := filepath.Ext(name); extension == ".tf" || extension == ".tofu" {
			f.add(filepath.Join(dir, entry.Name()), strings.TrimSuffix(name, extension))
		}
	}
	return f
}

func (f *folder) add(path, stem string) {
	if f.mainFile == "" || stem == "main" {
		f.mainFile = path
	}
	f.files = append(f.files, path)
	isOverride := stem == "override" || strings.HasSuffix(stem, "_override")
	f.overridden = f.overridden || isOverride
	for _, block := range blocksIn(path, moduleSchema) {
		key := strings.Join(block.Labels, ".")
		f.noteRole(block)
		switch block.Type {
		case "provider", "terraform":
			continue
		case "locals":
			attributes, _ := block.Body.JustAttributes()
			for name, local := range attributes {
				f.locals[name] = local.Expr
			}
			continue
		case "variable":
			if found := attribute(block.Body, "default"); found != nil {
				f.defaults[key] = found.Expr
			}
			continue
		case "module":
			key = "module." + key
		}
		if f.blocks[key] == nil || !isOverride {
			f.blocks[key] = block
		}
	}
}

func blocksIn(path string, schema *hcl.BodySchema) hcl.Blocks {
	text, err := textio.ReadFile(path, maxSourceBytes)
	if err != nil {
		return nil
	}
	var file *hcl.File
	if strings.HasSuffix(path, ".json") {
		file, _ = hcljson.Parse(text, path)
	} else {
		file, _ = hclsyntax.ParseConfig(text, path, hcl.InitialPos)
	}
	if file == nil {
		return nil
	}
	content, _, _ := file.Body.PartialContent(schema)
	return content.Blocks
}

// child returns the folder of a local module call, or nil for a remote one.
func (m *Module) child(parent *folder, call *hcl.Block) *folder {
	location := literalString(call.Body, "source")
	if !strings.HasPrefix(location, "./") && !strings.HasPrefix(location, "../") {
		return nil
	}
	return m.folder(filepath.Join(parent.dir, filepath.FromSlash(location)))
}

func attribute(body hcl.Body, name string) *hcl.Attribute {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	return content.Attributes[name]
}

func literalString(body hcl.Body, name string) string {
	found := attribute(body, name)
	if found == nil {
		return ""
	}
	value, problems := found.Expr.Value(nil)
	if problems.HasErrors() || !value.IsKnown() || value.IsNull() || value.Type() != cty.String {
		return ""
	}
	return value.AsString()
}
