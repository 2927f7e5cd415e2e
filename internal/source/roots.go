package source

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const lockFile = ".terraform.lock.hcl"

// Root is a root module that uses the rancher2 provider.
type Root struct {
	// Stack and MainFile are paths from the repository's root.
	Stack, MainFile string

	repository string
	// folders are its own, and those of the local modules that it calls.
	folders []*folder
}

// Roots finds them among a repository's files, whose paths are from its root. A module is a root if it has a
// backend, or if none calls it and it has a provider block or a lock file.
func Roots(repository string, paths []string) (roots []Root) {
	m, dirs, called := Open(repository), map[string]bool{}, map[*folder]bool{}
	for _, path := range paths {
		if isConfiguration(path) && !strings.Contains("/"+path, "/.terraform/") {
			dirs[filepath.Join(m.Dir, filepath.Dir(path))] = true
		}
	}
	reached := map[string][]*folder{}
	for dir := range dirs {
		reached[dir] = m.reach(m.folder(dir), nil)
		for _, child := range reached[dir][1:] {
			called[child] = true
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		own, lock := m.folder(dir), (&Module{Dir: dir}).Lock()
		isRoot := own.hasBackend || !called[own] && (own.hasProvider || lock.ProviderVersion != "")
		if isRoot && (lock.ProviderVersion != "" || slices.ContainsFunc(reached[dir], func(f *folder) bool { return f.usesRancher })) {
			roots = append(roots, Root{m.Relative(dir), m.Relative(own.mainFile), m.Dir, reached[dir]})
		}
	}
	return roots
}

func isConfiguration(path string) bool {
	extension := filepath.Ext(strings.TrimSuffix(path, ".json"))
	return extension == ".tf" || extension == ".tofu"
}

func (m *Module) reach(from *folder, reached []*folder) []*folder {
	reached = append(reached, from)
	for _, block := range from.blocks {
		if block.Type != "module" {
			continue
		}
		if child := m.child(from, block); child != nil && !slices.Contains(reached, child) {
			reached = m.reach(child, reached)
		}
	}
	return reached
}

// Reads reports whether a file is part of the root's configuration: its code, its variables, its lock file, or a file that the code names.
func (r Root) Reads(path string) bool {
	file := filepath.Join(r.repository, path)
	dir, name := filepath.Dir(file), filepath.Base(file)
	switch own := r.folders[0].dir; {
	case isConfiguration(name):
		return slices.ContainsFunc(r.folders, func(f *folder) bool { return f.dir == dir })
	case name == lockFile:
		return dir == own
	case strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars"):
		// A folder with code of its own keeps its variables to itself.
		return dir == own || filepath.Dir(dir) == own && Open(dir).folder(dir).mainFile == ""
	}
	return slices.ContainsFunc(r.folders, func(f *folder) bool { return f.names(file) })
}

func (f *folder) names(file string) bool {
	relative, err := filepath.Rel(f.dir, file)
	relative = filepath.ToSlash(relative) + `"`
	return err == nil && slices.ContainsFunc(f.files, func(path string) bool {
		text, _ := textio.ReadFile(path, maxSourceBytes)
		return slices.ContainsFunc([]string{`"`, `"./`, `}/`}, func(start string) bool { return bytes.Contains(text, []byte(start+relative)) })
	})
}

var settingsSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "backend", LabelNames: []string{"type"}}, {Type: "cloud"}, {Type: "required_providers"}}}

// noteRole records what a block tells of whether its module is a root, and uses rancher2.
func (f *folder) noteRole(block *hcl.Block) {
	switch block.Type {
	case "provider":
		f.hasProvider, f.usesRancher = true, f.usesRancher || block.Labels[0] == "rancher2"
	case "resource":
		f.usesRancher = f.usesRancher || strings.HasPrefix(block.Labels[0], "rancher2_")
	case "terraform":
		settings, _, _ := block.Body.PartialContent(settingsSchema)
		for _, inner := range settings.Blocks {
			f.hasBackend = f.hasBackend || inner.Type != "required_providers"
			f.usesRancher = f.usesRancher || inner.Type == "required_providers" && attribute(inner.Body, "rancher2") != nil
		}
	}
}
