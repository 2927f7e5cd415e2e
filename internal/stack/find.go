package stack

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/files"
)

// input is one file to read a plan from.
type input struct {
	file string
	// dir is the root module.
	dir string
	// guessed is true for a file that was only found in a folder, and may be other JSON.
	guessed bool
}

// expand turns one PLAN argument into files.
func expand(argument, defaultDir string) ([]input, error) {
	pattern, dir := splitSource(argument)
	dir = cmp.Or(dir, defaultDir)
	if dir != "" && !isDir(dir) {
		return nil, fmt.Errorf("the source folder %s does not exist", dir)
	}
	paths, err := files.Glob(pattern)
	if err != nil {
		return nil, err
	}
	var inputs []input
	for _, path := range paths {
		found := []string{path}
		if isDir(path) {
			if found, err = candidatesIn(path); err != nil {
				return nil, err
			}
		}
		for _, file := range found {
			inputs = append(inputs, input{file: file, dir: cmp.Or(dir, filepath.Dir(file)), guessed: file != path})
		}
	}
	return inputs, nil
}

// splitSource splits PLAN=DIR, unless the = belongs to a file's name.
func splitSource(argument string) (pattern, dir string) {
	at := strings.LastIndex(argument, "=")
	if _, err := files.Glob(argument); at <= 0 || err == nil {
		return argument, ""
	}
	return argument[:at], argument[at+1:]
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// candidatesIn lists the files under dir that may be plans.
func candidatesIn(dir string) (found []string, err error) {
	root := dir + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != root && (strings.HasPrefix(name, ".") || name == "node_modules") {
			return filepath.SkipDir
		}
		if !entry.IsDir() && (isJSON(name) || isSavedPlan(name)) {
			found = append(found, path)
		}
		return nil
	})
	// A saved plan beside its own JSON is the same plan.
	all := slices.Clone(found)
	return slices.DeleteFunc(found, func(file string) bool {
		return isSavedPlan(file) && (slices.Contains(all, file+".json") || slices.Contains(all, strings.TrimSuffix(file, ".tfplan")+".json") ||
			filepath.Base(file) == "tfplan" && slices.Contains(all, filepath.Join(filepath.Dir(file), "plan.json")))
	}), err
}

// HoldsPlan reports whether dir itself has a file that is named as a plan is.
func HoldsPlan(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return isSavedPlan(entry.Name()) || isJSON(entry.Name()) && strings.Contains(entry.Name(), "plan")
	})
}

func isJSON(name string) bool {
	name = strings.TrimSuffix(name, ".gz")
	return strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".tf.json") && !strings.HasSuffix(name, ".tfvars.json")
}

func isSavedPlan(name string) bool {
	return strings.HasSuffix(name, "tfplan")
}
