package policy

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/version"
)

// sources is the text of the built-in modules, by file name.
type sources map[string]string

func readSources(files fs.FS) (sources, error) {
	all := sources{}
	return all, fs.WalkDir(files, ".", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(file) != ".rego" || strings.HasSuffix(file, "_test.rego") {
			return err
		}
		text, err := fs.ReadFile(files, file)
		all[file] = string(text)
		return err
	})
}

func (s sources) digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, version.Version)
	for _, file := range sortedKeys(s) {
		fmt.Fprintln(hash, file, s[file])
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// parse returns the modules whose file names start with prefix.
func (s sources) parse(prefix string) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	for file, text := range s {
		if !strings.HasPrefix(file, prefix) {
			continue
		}
		module, err := ast.ParseModuleWithOpts("cattleguard/"+file, text, ast.ParserOptions{Capabilities: sandbox(), RegoVersion: ast.RegoV1})
		if err != nil {
			return nil, err
		}
		rewriteIndexes(module)
		modules["cattleguard/"+file] = module
	}
	return modules, nil
}
