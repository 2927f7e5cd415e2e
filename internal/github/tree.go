package github

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"sync"
)

// tree is the files of one commit.
type tree struct {
	// blobs maps each path to the id that read takes.
	blobs map[string]string
	// links has the paths that are symbolic links, whose blob is their target.
	links map[string]bool
	read  func(blob string) ([]byte, error)
}

const linkMode = "120000"

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	return command.Output()
}

// gitLine is empty if git fails.
func gitLine(ctx context.Context, dir string, args ...string) string {
	answer, err := git(ctx, dir, args...)
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(answer))
}

func (s *step) tree(ctx context.Context, root, commit string) (tree, error) {
	if local, err := localTree(ctx, root, commit); err == nil {
		return local, nil
	}
	return s.api.tree(ctx, commit)
}

// differences lists the paths that either tree lacks, or that have other content.
func (t tree) differences(other tree) (paths []string) {
	for path, blob := range t.blobs {
		if other.blobs[path] != blob {
			paths = append(paths, path)
		}
	}
	for path := range other.blobs {
		if t.blobs[path] == "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// localTree fails where the checkout lacks the commit, as the default shallow one does.
func localTree(ctx context.Context, root, commit string) (tree, error) {
	listing, err := git(ctx, root, "ls-tree", "-r", "-z", "--end-of-options", commit)
	blobs, links := map[string]string{}, map[string]bool{}
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		details, name, _ := strings.Cut(entry, "\t")
		if mode, blob, isFile := strings.Cut(details, " blob "); isFile {
			blobs[name], links[name] = blob, mode == linkMode
		}
	}
	return tree{blobs, links, cached(func(blob string) ([]byte, error) { return git(ctx, root, "cat-file", "blob", blob) })}, err
}

// tree takes one request for the listing and one for each file read, however many stacks look.
func (a *api) tree(ctx context.Context, commit string) (tree, error) {
	client, err := a.connect()
	if err != nil {
		return tree{}, err
	}
	listCtx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	listing, _, err := client.Git.GetTree(listCtx, a.owner, a.repository, commit, true)
	if err != nil {
		return tree{}, explain(err, "contents: read")
	}
	if listing.GetTruncated() {
		return tree{}, errors.New("it has more files than GitHub lists")
	}
	blobs, links := map[string]string{}, map[string]bool{}
	for _, entry := range listing.Entries {
		if entry.GetType() == "blob" {
			blobs[entry.GetPath()], links[entry.GetPath()] = entry.GetSHA(), entry.GetMode() == linkMode
		}
	}
	return tree{blobs, links, cached(func(blob string) ([]byte, error) {
		ctx, cancel := context.WithTimeout(ctx, apiTimeout)
		defer cancel()
		content, _, err := client.Git.GetBlobRaw(ctx, a.owner, a.repository, blob)
		return content, explain(err, "contents: read")
	})}, nil
}

func cached[T any](read func(string) (T, error)) func(string) (T, error) {
	reads := map[string]func() (T, error){}
	return func(key string) (T, error) {
		if reads[key] == nil {
			reads[key] = sync.OnceValues(func() (T, error) { return read(key) })
		}
		return reads[key]()
	}
}
