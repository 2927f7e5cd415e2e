package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/source"
)

var fileNames = []string{FileName, ".cattleguard.yml"}

// Loader finds each stack's configuration.
type Loader struct {
	// File, if set, is used in place of the nearest one.
	File string
	// Base, on a pull request, is the commit whose configuration counts. It should be a History too.
	Base files.Tree
	// Approval must be set along with Base.
	Approval Approval
	// Rules are those that run, and Proposed those of the working tree, which differ on a pull request.
	Rules, Proposed Rules

	loaded map[[2]string]*Config
}

// FileError is a fault in one configuration file.
type FileError struct {
	File string
	Err  error
}

func (e *FileError) Error() string { return e.File + ": " + e.Err.Error() }

// foundFile is the nearest configuration that a stack has. With none, its path is empty.
type foundFile struct {
	path string
	text []byte
	err  error
}

// For returns the settings of a module's stack.
func (l *Loader) For(module *source.Module) (*Config, *FileError) {
	settings, broken := l.load(module)
	if broken == nil && l.Base != nil {
		l.vet(settings, module)
	}
	return settings, broken
}

func (l *Loader) load(module *source.Module) (*Config, *FileError) {
	candidates := l.candidates(module)
	onDisk := firstFile(files.Disk{}, candidates)
	onBase := onDisk
	if l.Base != nil {
		onBase = firstFile(l.Base, candidates)
	}
	// Stacks that share a file share its waivers, so that one stack's use counts for all.
	key := [2]string{onDisk.path, onBase.path}
	if known := l.loaded[key]; known != nil {
		return known, nil
	}
	settings, err := onDisk.parse(l.Proposed, module)
	if err != nil {
		return nil, &FileError{module.Relative(onDisk.path), err}
	}
	if l.File != "" && onDisk.path+onBase.path == "" {
		return nil, &FileError{module.Relative(l.File), errors.New("no such file")}
	}
	if l.Base != nil {
		proposed := settings
		if settings, err = onBase.parse(l.Rules, module); err != nil {
			return nil, &FileError{module.Relative(onBase.path), fmt.Errorf("on the base commit: %w", err)}
		}
		if settings.admit(proposed) {
			settings.WaitingIn = module.Relative(cmp.Or(onDisk.path, onBase.path))
		}
	}
	if l.loaded == nil {
		l.loaded = map[[2]string]*Config{}
	}
	l.loaded[key] = settings
	return settings, nil
}

func (l *Loader) candidates(module *source.Module) []string {
	if l.File != "" {
		return []string{l.File}
	}
	return filesAbove(module)
}

// filesAbove lists where a module's configuration may be, the nearest first.
func filesAbove(module *source.Module) []string {
	dirs := module.Ancestors()
	// A plan that was saved outside the repository goes by the working directory.
	if !slices.Contains(dirs, module.Root) {
		dirs = append(dirs, source.Open(".").Ancestors()...)
	}
	return filesIn(dirs, fileNames)
}

func filesIn(dirs, names []string) (paths []string) {
	for _, dir := range dirs {
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

func firstFile(tree files.Tree, candidates []string) foundFile {
	for _, path := range candidates {
		if text, err := tree.Read(path); !files.IsMissing(err) {
			return foundFile{path, text, err}
		}
	}
	return foundFile{}
}

func (f foundFile) parse(rules Rules, module *source.Module) (*Config, error) {
	if f.path == "" || f.err != nil {
		return &Config{}, f.err
	}
	return Parse(module.Relative(f.path), f.text, rules)
}

// admit lets a pull request add waivers that are tied to one finding each. Anything wider waits
// until it is merged.
func (c *Config) admit(proposed *Config) (waiting bool) {
	waiting = !maps.Equal(c.Severities, proposed.Severities) || !slices.Equal(c.Approvers, proposed.Approvers) ||
		!slices.EqualFunc(c.Clusters, proposed.Clusters, (*ClusterEntry).equal)
	for _, waiver := range proposed.Waivers {
		switch {
		case slices.ContainsFunc(c.Waivers, func(known *Waiver) bool { return known.Terms == waiver.Terms }):
		case waiver.Fingerprint != "":
			waiver.Added = true
			c.Waivers = append(c.Waivers, waiver)
		default:
			waiting = true
		}
	}
	return waiting
}
