package github

import (
	"errors"
	"os"
	"path/filepath"
)

// maxLinks ends a loop of links.
const maxLinks = 8

// place is where a path leads on the base commit.
type place struct {
	// root is the work tree that holds path, if any does.
	path, root string
	// diverted is true at and below a link of the change's own, where the disk shows some other folder.
	diverted bool
}

// name is the path as git has it.
func (p place) name() string {
	name, _ := filepath.Rel(p.root, p.path)
	return filepath.ToSlash(name)
}

// locate follows links as the base commit has them. With the disk's, a change could point a stack's
// configuration at a milder file.
func (b *base) locate(path string, linksLeft int) (place, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return place{}, err
	}
	var at place
	if parent := filepath.Dir(path); parent != path {
		if at, err = b.locate(parent, linksLeft); err != nil {
			return place{}, err
		}
		path = filepath.Join(at.path, filepath.Base(path))
	}
	at.path = path
	onDisk, _ := os.Readlink(path)
	if onDisk == "" && !at.diverted && startsWorkTree(at) {
		return place{path: path, root: path}, nil
	}
	target, err := b.linkAt(at, onDisk)
	switch {
	case err != nil || target == "":
		at.diverted = at.diverted || onDisk != ""
		return at, err
	case linksLeft == 0:
		return place{}, errors.New("too many links lead to it")
	case !filepath.IsAbs(target):
		target = filepath.Join(filepath.Dir(path), target)
	}
	return b.locate(target, linksLeft-1)
}

// startsWorkTree is true for the working directory too, in a job that has its files without git.
func startsWorkTree(at place) bool {
	if _, err := os.Lstat(filepath.Join(at.path, ".git")); err == nil {
		return true
	}
	here, _ := os.Stat(at.path)
	working, _ := os.Stat(".")
	return at.root == "" && os.SameFile(here, working)
}

// linkAt gives the target of a link that the change did not write: the base commit's, or one that a step made.
func (b *base) linkAt(at place, onDisk string) (target string, err error) {
	if !b.isReviewed(at) {
		return onDisk, nil
	}
	// Read and List report a commit that cannot be listed.
	if listed, _ := b.files(at.root); listed.links[at.name()] {
		content, err := listed.read(listed.blobs[at.name()])
		return filepath.FromSlash(string(content)), err
	}
	if onDisk == "" || at.diverted {
		return "", nil
	}
	if head, _ := b.checkedOut(at.root); head.links[at.name()] {
		return "", nil
	}
	return onDisk, nil
}
