package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	yamlnode "go.yaml.in/yaml/v3"

	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/source"
)

// placeholder is the reason in a waiver that a report offers.
const placeholder = "Say here why this is intended"

// Approval names one of approvers who has approved the change under review, or says why there is none.
type Approval func(approvers []string) (login string, err error)

// History is a base commit that can tell where a stack was before the change.
type History interface {
	Origin(module *source.Module) (Origin, error)
}

// Origin is where a stack's code comes from.
type Origin struct {
	// New is true if the base commit has no code in the stack's folder.
	New bool
	// MovedFrom lists the other folders that the change may have moved the code out of.
	MovedFrom []string
}

var approverPattern = regexp.MustCompile(`^@?[\w-]+(/[\w.-]+|\[bot\])?$`)

// HasPlaceholder is true if nobody has written the waiver's reason.
func (w *Waiver) HasPlaceholder() bool {
	return strings.EqualFold(strings.Join(strings.Fields(strings.Trim(w.Reason, ".…"+curlyQuotes)), " "), placeholder)
}

// demand is a list of approvers, one of whom must approve.
type demand struct {
	approvers []string
	// why is set where the stack's own files do not name them.
	why string
}

// vet withholds the added waivers that lack a reason, or an approval that the base commit asks for.
// Stacks that share a file may ask for different ones, so each can only add to what is withheld.
func (l *Loader) vet(settings *Config, module *source.Module) {
	approve := sync.OnceValues(func() ([]string, error) { return l.approve(module) })
	for _, waiver := range settings.Waivers {
		switch {
		case !waiver.Added || waiver.Withheld != "":
		case waiver.HasPlaceholder():
			waiver.Withheld = "its reason is still the placeholder; write why this is intended"
		default:
			if logins, err := approve(); err != nil {
				waiver.Withheld, waiver.ApprovedBy = err.Error(), ""
			} else {
				waiver.ApprovedBy = cmp.Or(waiver.ApprovedBy, strings.Join(logins, " and "))
			}
		}
	}
}

// approve names who has met each of a stack's demands, or says which is not met.
func (l *Loader) approve(module *source.Module) (logins []string, err error) {
	demands, err := l.demands(module)
	if err != nil {
		return nil, fmt.Errorf("cannot tell who must approve it: %w", err)
	}
	for _, each := range demands {
		login, err := l.Approval(each.approvers)
		if err != nil {
			return nil, fmt.Errorf("%s%w", each.why, err)
		}
		logins = append(logins, login)
	}
	return sortedOnce(logins), nil
}

// demands goes by the base commit alone, so that no file which the change adds, moves or deletes can drop one.
func (l *Loader) demands(module *source.Module) (demands []demand, err error) {
	own, err := l.nearestApprovers(module, slices.Concat(l.candidates(module), filesAbove(module)))
	if err != nil {
		return nil, err
	}
	demands = []demand{{approvers: own}}
	var origin Origin
	if history, known := l.Base.(History); known {
		if origin, err = history.Origin(module); err != nil {
			return nil, err
		}
	}
	for _, dir := range origin.MovedFrom {
		former, err := l.nearestApprovers(module, filesIn(foldersUpTo(module.Root, dir), l.possibleNames()))
		if err != nil {
			return nil, err
		}
		demands = append(demands, demand{former, "this pull request moves code out of " + module.Relative(dir) + ", so "})
	}
	demands = slices.DeleteFunc(demands, func(each demand) bool { return len(each.approvers) == 0 })
	if len(demands) > 0 || !origin.New {
		return demands, nil
	}
	// A new folder can be a copy of any stack, and use its state.
	all, err := l.allApprovers(module)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	return []demand{{all, "the stack " + module.Stack + " is new and has no approvers of its own, so "}}, nil
}

// possibleNames has the name of File too, which a workflow may give for each stack's folder.
func (l *Loader) possibleNames() []string {
	if l.File == "" {
		return fileNames
	}
	return append([]string{filepath.Base(l.File)}, fileNames...)
}

// foldersUpTo looks at no disk, where dir may be gone or be a link by now.
func foldersUpTo(root, dir string) []string {
	if dir == root || dir == filepath.Dir(dir) {
		return []string{dir}
	}
	return append([]string{dir}, foldersUpTo(root, filepath.Dir(dir))...)
}

// nearestApprovers gives those of the first file that names any.
func (l *Loader) nearestApprovers(module *source.Module, candidates []string) ([]string, error) {
	for _, path := range candidates {
		if approvers, err := l.approversIn(module, path); err != nil || len(approvers) > 0 {
			return approvers, err
		}
	}
	return nil, nil
}

func (l *Loader) allApprovers(module *source.Module) (all []string, err error) {
	paths, err := l.Base.List(module.Root)
	if err != nil && !files.IsMissing(err) {
		return nil, err
	}
	for _, path := range sortedOnce(paths) {
		if slices.Contains(fileNames, filepath.Base(path)) {
			approvers, err := l.approversIn(module, path)
			if err != nil {
				return nil, err
			}
			all = append(all, approvers...)
		}
	}
	return sortedOnce(all), nil
}

func (l *Loader) approversIn(module *source.Module, path string) (approvers []string, err error) {
	text, err := l.Base.Read(path)
	if err == nil {
		approvers, err = parseApprovers(text)
	}
	if err != nil && !files.IsMissing(err) {
		return nil, &FileError{module.Relative(path), fmt.Errorf("on the base commit: %w", err)}
	}
	return approvers, nil
}

func sortedOnce(items []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// parseApprovers leaves the rest of a file unread: that may name rules which this run does not have.
func parseApprovers(text []byte) ([]string, error) {
	p := parser{Config: &Config{}}
	err := eachSetting(text, func(key, value *yamlnode.Node) error {
		if key.Value != "approvers" {
			return nil
		}
		return p.approvers(value)
	})
	return p.Approvers, err
}

func (p parser) approvers(node *yamlnode.Node) error {
	// Read as absent, an empty list would let every author approve their own waivers.
	if node.Kind != yamlnode.SequenceNode || len(node.Content) == 0 {
		return at(node, "approvers must be a list of logins and teams, as in [LOGIN, ORG/TEAM]")
	}
	for _, item := range node.Content {
		item = resolved(item)
		name := strings.TrimSpace(item.Value)
		if item.Kind != yamlnode.ScalarNode {
			return at(item, "an approver must be just a name, as in `- LOGIN` or `- ORG/TEAM`")
		}
		if isNull(item) || !approverPattern.MatchString(name) {
			return at(item, "approver %.80q must be a GitHub login, or a team as ORG/TEAM", name)
		}
		p.Approvers = append(p.Approvers, strings.TrimPrefix(name, "@"))
	}
	return nil
}
