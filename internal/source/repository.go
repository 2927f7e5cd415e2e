// Package source reads a root module's files: where a resource is declared, and the lock file.
package source

import (
	"os"
	"path/filepath"
)

// Module is a root module on disk.
type Module struct {
	// Dir is absolute. Root is the repository's root, or the working directory outside one.
	Dir, Root string
	// Stack is Dir's path from Root.
	Stack string

	folders map[string]*folder
}

// Open describes the root module in dir. Nothing is read until it is asked for.
func Open(dir string) *Module {
	m := &Module{Dir: absolute(dir), folders: map[string]*folder{}}
	m.Root = RepositoryRoot(m.Dir)
	m.Stack = m.Relative(m.Dir)
	return m
}

// RepositoryRoot returns the git work tree that holds dir, or else the working directory.
func RepositoryRoot(dir string) string {
	for current := absolute(dir); ; current = filepath.Dir(current) {
		if _, err := os.Lstat(filepath.Join(current, ".git")); err == nil {
			return current
		}
		if current == filepath.Dir(current) {
			return absolute(".")
		}
	}
}

// Relative gives a path as reports do: from the repository's root, with forward slashes.
func (m *Module) Relative(path string) string {
	path = absolute(path)
	if relative, err := filepath.Rel(m.Root, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Ancestors lists the module's folder and those above it, up to the root.
func (m *Module) Ancestors() []string {
	if relative, err := filepath.Rel(m.Root, m.Dir); err != nil || !filepath.IsLocal(relative) {
		return []string{m.Dir}
	}
	dirs := []string{m.Dir}
	for dir := m.Dir; dir != m.Root && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// absolute resolves links in the folders too, so that two spellings of a path compare equal.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(absolute(parent), filepath.Base(path))
	}
	return path
}
