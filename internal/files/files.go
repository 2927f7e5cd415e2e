// Package files says where configuration and policies are read from, and which files a pattern names.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// MaxBytes limits a configuration or policy file.
const MaxBytes = 4 << 20

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Tree is the disk, or a pull request's base commit. Paths are the disk's. A missing one gives fs.ErrNotExist.
type Tree interface {
	Read(path string) ([]byte, error)
	// List returns the paths of all files under dir.
	List(dir string) ([]string, error)
}

// Disk is the working tree.
type Disk struct{}

// Read implements Tree.
func (Disk) Read(path string) ([]byte, error) {
	return textio.ReadFile(path, MaxBytes)
}

// List implements Tree.
func (Disk) List(dir string) (paths []string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return []string{dir}, textio.Cause(err)
	}
	// The separator makes WalkDir follow dir itself if it is a link.
	err = filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// IsMissing reports whether err says that there is no such file.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist)
}

// Glob returns the paths that pattern names, sorted. A path that exists is taken literally.
func Glob(pattern string) ([]string, error) {
	_, statErr := os.Stat(pattern)
	if statErr == nil || pattern == Stdin {
		return []string{pattern}, nil
	}
	if !strings.ContainsAny(pattern, "*?[{") {
		return nil, textio.Cause(statErr)
	}
	matches, err := doublestar.FilepathGlob(pattern, doublestar.WithNoFollow(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, err
	}
	if len(matches) == 0 {
		return nil, errors.New("no file matches this pattern")
	}
	slices.Sort(matches)
	return matches, nil
}
