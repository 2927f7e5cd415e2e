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
	read  func(blob string) ([]byte, error)
}

func git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	return command.Output()
}

// localTree fails where the checkout lacks the commit, as the default shallow one does.
func localTree(ctx context.Context, root, commit string) (tree, error) {
	listing, err := git(ctx, root, "ls-tree", "-r", "-z", "--end-of-options", commit)
	blobs := map[string]string{}
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		details, name, _ := strings.Cut(entry, "\t")
		if _, blob, isFile := strings.Cut(details, " blob "); isFile {
			blobs[name] = blob
		}
	}
	return tree{blobs, cached(func(blob string) ([]byte, error) { return git(ctx, root, "cat-file", "blob", blob) })}, err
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
	blobs := map[string]string{}
	for _, entry := range listing.Entries {
		if entry.GetType() == "blob" {
			blobs[entry.GetPath()] = entry.GetSHA()
		}
	}
	return tree{blobs, cached(func(blob string) ([]byte, error) {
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
