package github

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/source"
)

var _ config.History = (*base)(nil)

// Origin implements config.History.
func (b *base) Origin(module *source.Module) (origin config.Origin, err error) {
	work := checkout{module.Root, gitLine(b.ctx, module.Root, "rev-parse", "HEAD")}
	after, err := b.checkedOut(work.root)
	if inGit := err == nil; !inGit || !b.isReviewed(place{root: work.root}) {
		return origin, nil
	}
	latest, err := b.files(work.root)
	if err != nil {
		return origin, err
	}
	before, err := b.step.startOf(b.ctx, work, b)
	if err != nil {
		// What the base has gained since then looks removed, which can only ask for more approvals.
		before = latest
	}
	was, is := codeByFolder(before), codeByFolder(after)
	origin.New = len(codeByFolder(latest)[module.Stack]) == 0 && len(is[module.Stack]) > 0
	gained := is[module.Stack].without(was[module.Stack])
	for _, folder := range slices.Sorted(maps.Keys(was)) {
		if folder != module.Stack && mayHaveMoved(was[folder], is[folder], gained, origin.New) {
			origin.MovedFrom = append(origin.MovedFrom, filepath.Join(work.root, filepath.FromSlash(folder)))
		}
	}
	return origin, nil
}

// mayHaveMoved compares one folder, as it was and is, with what a stack gained. A moved file may be
// edited on the way, so an equal blob is only one of the signs.
func mayHaveMoved(was, is, gained code, stackIsNew bool) bool {
	for name, blob := range was.without(is) {
		deleted := is[name] == ""
		if len(gained) > 0 && len(is) == 0 || deleted && (stackIsNew || gained[name] != "") || slices.Contains(slices.Collect(maps.Values(gained)), blob) {
			return true
		}
	}
	return false
}

// code maps the names of one folder's Terraform and Terragrunt files to their blobs.
type code map[string]string

func codeByFolder(t tree) map[string]code {
	folders := map[string]code{}
	for file, blob := range t.blobs {
		folder, name := path.Dir(file), path.Base(file)
		if name != "terragrunt.hcl" && !slices.Contains([]string{".tf", ".tofu"}, path.Ext(strings.TrimSuffix(name, ".json"))) {
			continue
		}
		if folders[folder] == nil {
			folders[folder] = code{}
		}
		folders[folder][name] = blob
	}
	return folders
}

// without leaves out the files that other has too, with the same content.
func (c code) without(other code) code {
	rest := maps.Clone(c)
	maps.DeleteFunc(rest, func(name, blob string) bool { return other[name] == blob })
	return rest
}
