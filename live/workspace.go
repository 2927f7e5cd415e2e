//go:build live

package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/live/workdir"
)

const commandTimeout = 5 * time.Minute

// workspace is a scenario's root module.
type workspace struct{ workdir.Dir }

func (l *lab) newWorkspace(root, runName string) (workspace, error) {
	dir, err := workdir.New(root, l.bin(), l.Settings, l.server, commandTimeout)
	return workspace{dir.With(
		"KUBECONFIG="+l.kubeconfig(), "KUBECACHEDIR="+filepath.Join(l.tools, "kube-cache"),
		"NAME="+runName, "CLUSTER="+l.Cluster, "TF_VAR_name="+runName,
	)}, err
}

// script runs one of a scenario's scripts, if it has it.
func (w workspace) script(ctx context.Context, name string) error {
	_, err := w.printedBy(ctx, name)
	return err
}

// printedBy runs a script as script does, and gives the lines that it printed, less the empty ones.
func (w workspace) printedBy(ctx context.Context, name string) ([]string, error) {
	if _, err := os.Stat(w.Path(name)); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	printed, err := w.Shell(ctx, "sh -eu "+name)
	return strings.FieldsFunc(string(printed), func(r rune) bool { return r == '\n' }), err
}

// sources gives the files that the checker reads beside the plan.
func (w workspace) sources() (map[string]string, error) {
	files, folder := map[string]string{}, os.DirFS(w.Root)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".tf") && name != ".terraform.lock.hcl" {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[name] = string(content)
		return err
	})
	return files, err
}
