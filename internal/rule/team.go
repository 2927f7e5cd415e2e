package rule

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cattleguard/cattleguard/internal/files"
)

var (
	reservedPackages = ast.MustParseRef("data.cattleguard")
	conftestPackage  = ast.MustParseRef("data.main")
	// ConftestSet matches the name of a conftest rule: its kind, and the name that an exception goes by.
	ConftestSet = regexp.MustCompile(`^(deny|violation|warn)(?:_([a-zA-Z0-9_]+))?$`)
)

// ErrNoRule says that a team's folders hold only helpers.
var ErrNoRule = errors.New(`holds no rule: expected package cattleguard.rules["ID"], or package main with deny, warn or violation`)

// Folder is a folder of a team's policies: the text of each .rego file, by path.
type Folder struct {
	Name  string
	Files map[string]string
}

// ReadFolders reads the .rego files under each of dirs.
func ReadFolders(tree files.Tree, dirs []string) ([]Folder, error) {
	folders := make([]Folder, len(dirs))
	for i, dir := range dirs {
		paths, err := tree.List(dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		folders[i] = Folder{Name: dir, Files: map[string]string{}}
		for _, path := range paths {
			if !strings.HasSuffix(path, ".rego") {
				continue
			}
			text, err := tree.Read(path)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			folders[i].Files[filepath.ToSlash(path)] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	return folders, nil
}

// Load returns the built-in rules and those in dirs.
func Load(tree files.Tree, dirs []string) (*Library, error) {
	library, err := BuiltIn()
	if err != nil {
		return nil, err
	}
	folders, err := ReadFolders(tree, dirs)
	if err == nil {
		err = library.Add(folders)
	}
	if err != nil {
		return nil, fmt.Errorf("policies: %w", err)
	}
	return library, nil
}

// Review is the rules of a pull request. The base commit's are the ones that run.
type Review struct {
	Trusted, Proposed *Library
	// Changed lists the folders in which the two differ.
	Changed []string
}

// LoadReview loads both sides. With no base, they are the same.
func LoadReview(base files.Tree, dirs []string) (review Review, err error) {
	onDisk, onBase := dirs, dirs
	if base != nil {
		onDisk, onBase = nil, nil
		for _, dir := range dirs {
			proposed, diskErr := ReadFolders(files.Disk{}, []string{dir})
			trusted, baseErr := ReadFolders(base, []string{dir})
			if baseErr != nil && !files.IsMissing(baseErr) {
				return review, fmt.Errorf("policies: %w", baseErr)
			}
			if !files.IsMissing(diskErr) || baseErr != nil {
				onDisk = append(onDisk, dir)
			}
			if baseErr == nil && len(trusted[0].Files) > 0 {
				onBase = append(onBase, dir)
			}
			if !reflect.DeepEqual(proposed, trusted) {
				review.Changed = append(review.Changed, dir)
			}
		}
	}
	review.Proposed, err = Load(files.Disk{}, onDisk)
	if review.Trusted = review.Proposed; err == nil && len(review.Changed) > 0 {
		review.Trusted, err = Load(base, onBase)
	}
	return review, err
}

// Add loads a team's folders.
func (l *Library) Add(folders []Folder) error {
	before := len(l.Rules)
	for _, folder := range folders {
		if err := l.addFolder(folder); err != nil {
			return err
		}
	}
	if len(folders) > 0 && len(l.Rules) == before {
		return fmt.Errorf("%s %w", folders[0].Name, ErrNoRule)
	}
	l.sort()
	return nil
}

func (l *Library) addFolder(folder Folder) error {
	loaded := false
	for _, file := range sortedKeys(folder.Files) {
		if strings.HasSuffix(file, "_test.rego") {
			continue
		}
		loaded = true
		if l.team[file] != nil {
			continue
		}
		module, err := Parse(file, folder.Files[file])
		if err != nil {
			return err
		}
		l.team[file] = module
		if err := l.addRules(file, module); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	if !loaded {
		return fmt.Errorf("%s holds no .rego policy", folder.Name)
	}
	return nil
}

func (l *Library) addRules(file string, module *ast.Module) error {
	if module.Package.Path.Equal(conftestPackage) {
		l.addConftestRules(file, module)
		return nil
	}
	if !module.Package.Path.HasPrefix(reservedPackages) {
		return nil
	}
	id := idOf(module)
	if id == "" {
		return errors.New(`packages under cattleguard are reserved, except for cattleguard.rules["ID"]`)
	}
	other := l.Rule(id)
	if other != nil && !other.IsBuiltIn() {
		return fmt.Errorf("rule %s is already defined in %s; a rule is one file with an id of its own", id, other.File)
	}
	rule, err := describe(file, id, module)
	if err != nil {
		return err
	}
	if other != nil {
		l.displace(other, rule)
	}
	doubts, err := Lint(rule, module)
	l.Rules, l.Doubts = append(l.Rules, rule), append(l.Doubts, doubts...)
	return err
}

// displace leaves an id to the team's rule that has it, since a release may add a built-in rule of any id.
// The built-in rule goes on running under another.
func (l *Library) displace(builtIn, team *Rule) {
	builtIn.ID = displacedPrefix + team.ID
	l.Clashes = append(l.Clashes, Clash{Team: team, BuiltIn: builtIn})
	for _, rule := range l.Rules {
		if at := slices.Index(rule.Supersedes, team.ID); at >= 0 && rule.IsBuiltIn() {
			rule.Supersedes[at] = builtIn.ID
		}
	}
}

func (l *Library) addConftestRules(file string, module *ast.Module) {
	for _, rule := range module.Rules {
		name := headName(rule)
		if id := "main." + name; ConftestSet.MatchString(name) && len(rule.Head.Args) == 0 && l.Rule(id) == nil {
			l.Rules = append(l.Rules, &Rule{
				ID: id, File: file, Conftest: name, Title: "Team policy: " + name,
				Description: "A conftest policy. It reads the plan as Terraform wrote it, with secrets redacted.",
			})
		}
	}
}

func headName(rule *ast.Rule) string {
	return rule.Head.Ref()[0].String()
}
