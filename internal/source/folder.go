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
	// mainFile is where a block that is gone is reported.
	mainFile string
}

var moduleSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "resource", LabelNames: []string{"type", "name"}},
	{Type: "module", LabelNames: []string{"name"}},
}}

func (m *Module) folder(dir string) *folder {
	if known := m.folders[dir]; known != nil {
		return known
	}
	f := &folder{dir: dir, blocks: map[string]*hcl.Block{}}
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
	for _, block := range blocksIn(path, moduleSchema) {
		key := strings.Join(block.Labels, ".")
		if block.Type == "module" {
			key = "module." + key
		}
		if isOverride := stem == "override" || strings.HasSuffix(stem, "_override"); f.blocks[key] == nil || !isOverride {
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
