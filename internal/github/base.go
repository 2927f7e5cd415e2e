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
	// reviewed says of each work tree whether it is the repository under review.
	reviewed map[string]bool
	// downloaded holds the policies that a step put into the work tree.
	downloaded []string

	loaded bool
	tree   tree
	err    error
}

func newBase(ctx context.Context, s *step, commit string) *base {
	return &base{ctx: ctx, step: s, commit: commit, reviewed: map[string]bool{}}
}

// Read implements files.Tree.
func (b *base) Read(path string) ([]byte, error) {
	root, name, reviewed := b.locate(filepath.Dir(path), path)
	if !reviewed || slices.Contains(b.downloaded, path) {
		return files.Disk{}.Read(path)
	}
	if err := b.load(root, path); err != nil {
		return nil, err
	}
	blob, found := b.tree.blobs[name]
	if !found {
		return nil, fs.ErrNotExist
	}
	content, err := b.tree.read(blob)
	if err != nil {
		return nil, err
	}
	return textio.ReadAll(bytes.NewReader(content), files.MaxBytes)
}

// List implements files.Tree.
func (b *base) List(dir string) (paths []string, err error) {
	root, folder, reviewed := b.locate(dir, dir)
	if !reviewed {
		return files.Disk{}.List(dir)
	}
	if err := b.load(root, dir); err != nil {
		return nil, err
	}
	for name := range b.tree.blobs {
		if inner, inside := strings.CutPrefix(name, folder+"/"); inside || folder == "." {
			paths = append(paths, filepath.Join(dir, filepath.FromSlash(inner)))
		} else if name == folder {
			paths = append(paths, dir)
		}
	}
	if len(paths) > 0 {
		return paths, nil
	}
	if tracked, err := git(b.ctx, root, "ls-files", "--", folder); err != nil || len(tracked) > 0 {
		return nil, fs.ErrNotExist
	}
	paths, err = files.Disk{}.List(dir)
	b.downloaded = append(b.downloaded, paths...)
	return paths, err
}

// locate gives the work tree that holds dir, and path's name in it.
func (b *base) locate(dir, path string) (root, name string, reviewed bool) {
	module := source.Open(dir)
	root, name = module.Root, module.Relative(path)
	if _, known := b.reviewed[root]; !known {
		b.reviewed[root] = b.step.isReviewed(b.ctx, root)
	}
	return root, name, b.reviewed[root] && filepath.IsLocal(name)
}

// files lists the commit, once.
func (b *base) files(root string) (tree, error) {
	if !b.loaded {
		b.loaded = true
		if b.tree, b.err = b.step.tree(b.ctx, root, b.commit); b.err != nil {
			b.step.runner.Infof("The base commit could not be read, so only a run without configuration can go on.")
		}
	}
	return b.tree, b.err
}

// load fails if the commit cannot be listed. Even then, a file that the change does not have either is
// taken to be absent, so that a repository with no configuration needs no access to its base.
func (b *base) load(root, wanted string) error {
	if _, err := b.files(root); err == nil {
		return nil
	}
	if _, err := os.Lstat(wanted); errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	return fmt.Errorf("cannot read commit %.7s: %s; or check out with `fetch-depth: 0`", b.commit, b.err.Error())
}
