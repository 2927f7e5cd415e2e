package github

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// base is the files.Tree of the commit that a change is to be merged into. What the change cannot
// have written, such as another repository's checkout, comes from the disk.
type base struct {
	ctx    context.Context
	step   *step
	commit string
	// files lists the commit, and checkedOut the commit on the disk, once for each work tree.
	files, checkedOut func(root string) (tree, error)
	// reviewed says of each work tree whether it is the repository under review.
	reviewed map[string]bool
	// downloaded holds the policies that a step put into the work tree.
	downloaded []string
}

func newBase(ctx context.Context, s *step, commit string) *base {
	b := &base{ctx: ctx, step: s, commit: commit, reviewed: map[string]bool{}}
	b.files = cached(func(root string) (tree, error) {
		listed, err := s.tree(ctx, root, commit)
		if err != nil {
			s.runner.Infof("The base commit could not be read, so only a run without configuration can go on.")
		}
		return listed, err
	})
	b.checkedOut = cached(func(root string) (tree, error) { return localTree(ctx, root, "HEAD") })
	return b
}

// Read implements files.Tree.
func (b *base) Read(path string) ([]byte, error) {
	at, err := b.locate(path, maxLinks)
	if err != nil {
		return nil, err
	}
	if !b.isReviewed(at) || slices.Contains(b.downloaded, path) {
		return files.Disk{}.Read(at.path)
	}
	listed, err := b.load(at)
	if err != nil {
		return nil, err
	}
	blob, found := listed.blobs[at.name()]
	if !found {
		return nil, fs.ErrNotExist
	}
	content, err := listed.read(blob)
	if err != nil {
		return nil, err
	}
	return textio.ReadAll(bytes.NewReader(content), files.MaxBytes)
}

// List implements files.Tree.
func (b *base) List(dir string) (paths []string, err error) {
	at, err := b.locate(dir, maxLinks)
	if err != nil {
		return nil, err
	}
	if !b.isReviewed(at) {
		return files.Disk{}.List(dir)
	}
	listed, err := b.load(at)
	if err != nil {
		return nil, err
	}
	folder := at.name()
	for name := range listed.blobs {
		if inner, inside := strings.CutPrefix(name, folder+"/"); inside || folder == "." {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(inner)))
		} else if name == folder {
			paths = append(paths, dir)
		}
	}
	if len(paths) > 0 {
		return paths, nil
	}
	if tracked, err := git(b.ctx, at.root, "ls-files", "--", folder); err != nil || len(tracked) > 0 || at.diverted {
		return nil, fs.ErrNotExist
	}
	paths, err = files.Disk{}.List(dir)
	b.downloaded = append(b.downloaded, paths...)
	return paths, err
}

func (b *base) isReviewed(at place) bool {
	if _, known := b.reviewed[at.root]; !known && at.root != "" {
		b.reviewed[at.root] = b.step.isReviewed(b.ctx, source.RepositoryRoot(at.root))
	}
	return b.reviewed[at.root]
}

// load fails if the commit cannot be listed. Even then, a file that the change does not have either is
// taken to be absent, so that a repository with no configuration needs no access to its base.
func (b *base) load(wanted place) (tree, error) {
	listed, cause := b.files(wanted.root)
	if cause == nil {
		return listed, nil
	}
	if _, err := os.Lstat(wanted.path); errors.Is(err, fs.ErrNotExist) {
		return tree{}, fs.ErrNotExist
	}
	return tree{}, fmt.Errorf("cannot read commit %.7s: %s; or check out with `fetch-depth: 0`", b.commit, cause.Error())
}
