//go:build live

package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/server"
)

// lab is what all runs share: the server, the programs, and a reader of the shipped role.
type lab struct {
	settings
	options
	server   *server.Server
	versions recording.Versions
	// dir holds a folder for each run, and tools, which goes in any case since it holds the token.
	dir, tools  string
	readerName  string
	readerToken string
	readerParts server.Watchlist
}

// newName gives a name that nothing on the server has, and that is valid for every type.
func newName() string { return "cg-" + strings.ToLower(rand.Text()[:6]) }

func openLab(ctx context.Context, s settings, opts options) (*lab, error) {
	connected, err := server.Connect(ctx, s.url, s.token, s.caCerts)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "cattleguard-live-")
	if err != nil {
		return nil, err
	}
	l := &lab{
		settings: s, options: opts, server: connected, dir: dir, tools: filepath.Join(dir, "tools"),
		readerName: newName(), readerParts: server.Watchlist{},
	}
	for _, step := range []func(context.Context) error{l.installPrograms, l.installProvider, l.writeKubeconfig, l.addReader} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, l.close(context.WithoutCancel(ctx)))
		}
	}
	return l, nil
}

func (l *lab) close(ctx context.Context) error {
	err := errors.Join(l.server.Remove(ctx, l.readerParts, l.readerName), os.RemoveAll(l.tools))
	// This fails, as it should, if a run's folder was kept.
	_ = os.Remove(l.dir)
	return err
}

func (l *lab) program(name string) string { return filepath.Join(l.tools, "bin", name) }

// installPrograms builds the checker, and makes "terraform" the chosen program, in pasted commands too.
func (l *lab) installPrograms(ctx context.Context) error {
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags", "-s -w", "-o", l.program("cattleguard"), "./cmd/check")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the checker: %w\n%s", err, output)
	}
	terraform, err := exec.LookPath(l.terraform)
	if err == nil {
		terraform, err = filepath.Abs(terraform)
	}
	if err != nil {
		return err
	}
	return os.Symlink(terraform, l.program("terraform"))
}

// installProvider fetches the provider once, for every run.
func (l *lab) installProvider(ctx context.Context) error {
	w, err := l.newWorkspace(l.tools, l.readerName)
	if err != nil {
		return err
	}
	if _, err := w.terraform(ctx, "init"); err != nil {
		return err
	}
	l.versions, err = w.versions(ctx)
	l.versions.Server = l.server.Version
	return err
}

func (l *lab) kubeconfig() string { return filepath.Join(l.tools, "kubeconfig") }

// writeKubeconfig gives scripts the contexts "local", which is the current one, and "cluster".
func (l *lab) writeKubeconfig(context.Context) error {
	authority, err := json.Marshal([]byte(l.caCerts))
	if err != nil {
		return err
	}
	const form = `apiVersion: v1
kind: Config
current-context: local
users: [{name: admin, user: {token: %[1]q}}]
clusters:
  - {name: local, cluster: {server: "%[2]s/k8s/clusters/local", certificate-authority-data: %[3]s}}
  - {name: cluster, cluster: {server: "%[2]s/k8s/clusters/%[4]s", certificate-authority-data: %[3]s}}
contexts:
  - {name: local, context: {cluster: local, user: admin}}
  - {name: cluster, context: {cluster: cluster, user: admin}}
`
	return os.WriteFile(l.kubeconfig(), fmt.Appendf(nil, form, l.token, l.server.URL, authority, l.cluster), 0o600)
}

func (l *lab) addReader(ctx context.Context) error {
	manifest, err := os.ReadFile(filepath.Join(root, "deploy", "rancher-role.yaml"))
	if err == nil {
		l.readerToken, err = l.server.NewReader(ctx, string(manifest), l.readerName, l.cluster, l.readerParts)
	}
	return err
}
