package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// Files is where configuration and policies come from: the disk, or a pull request's base commit.
// Paths are the disk's. A missing one gives fs.ErrNotExist.
type Files interface {
	Read(path string) ([]byte, error)
	// List returns the paths of all files under dir.
	List(dir string) ([]string, error)
}

// Disk is the Files of the working tree.
type Disk struct{}

// Read implements Files.
func (Disk) Read(path string) ([]byte, error) {
	return textio.ReadFile(path, config.MaxBytes)
}

// List implements Files.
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

// ReadPolicies reads the .rego files under each of dirs.
func ReadPolicies(files Files, dirs []string) ([]policy.Folder, error) {
	folders := make([]policy.Folder, len(dirs))
	for i, dir := range dirs {
		paths, err := files.List(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		folders[i] = policy.Folder{Name: dir, Files: map[string]string{}}
		for _, path := range paths {
			if !strings.HasSuffix(path, ".rego") {
				continue
			}
			text, err := files.Read(path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			folders[i].Files[filepath.ToSlash(path)] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	return folders, nil
}

// LoadLibrary returns the built-in rules and those in dirs.
func LoadLibrary(files Files, dirs []string) (*policy.Library, error) {
	library, err := policy.BuiltIn()
	if err != nil {
		return nil, err
	}
	folders, err := ReadPolicies(files, dirs)
	if err == nil {
		err = library.Add(folders)
	}
	if err != nil {
		return nil, fmt.Errorf("policies: %w", err)
	}
	return library, nil
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist)
}
