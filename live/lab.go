//go:build live

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/server"
	"github.com/cattleguard/cattleguard/live/workdir"
)

// lab is what all runs share: the server, the programs, and a reader of the shipped role.
type lab struct {
	workdir.Settings
	options
	server   *server.Server
	versions recording.Versions
	// dir holds a folder for each run, and tools, which goes in any case since it holds the token.
	dir, tools  string
	readerName  string
	readerToken string
	readerParts server.Watchlist
}

func openLab(ctx context.Context, s workdir.Settings, opts options) (*lab, error) {
	connected, err := server.Connect(ctx, s.URL, s.Token, s.CACerts)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "cattleguard-live-")
	if err != nil {
		return nil, err
	}
	l := &lab{
		Settings: s, options: opts, server: connected, dir: dir, tools: filepath.Join(dir, "tools"),
		readerName: server.NewName(), readerParts: server.Watchlist{},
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

func (l *lab) bin() string { return filepath.Join(l.tools, "bin") }

func (l *lab) installPrograms(ctx context.Context) error { return l.InstallPrograms(ctx, l.bin()) }

// installProvider fetches the provider once, for every run.
func (l *lab) installProvider(ctx context.Context) error {
	w, err := l.newWorkspace(l.tools, l.readerName)
	if err != nil {
		return err
	}
	if _, err := w.Terraform(ctx, "init"); err != nil {
		return err
	}
	l.versions, err = w.versions(ctx)
	l.versions.Server = l.server.Version
	return err
}

func (l *lab) kubeconfig() string { return filepath.Join(l.tools, "kubeconfig") }

// writeKubeconfig gives scripts the contexts "local", which is the current one, and "cluster".
func (l *lab) writeKubeconfig(context.Context) error {
	authority, err := json.Marshal([]byte(l.CACerts))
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
	return os.WriteFile(l.kubeconfig(), fmt.Appendf(nil, form, l.Token, l.server.URL, authority, l.Cluster), 0o600)
}

func (l *lab) addReader(ctx context.Context) error {
	manifest, err := os.ReadFile(filepath.Join(root, "deploy", "rancher-role.yaml"))
	if err == nil {
		l.readerToken, err = l.server.NewReader(ctx, string(manifest), l.readerName, l.Cluster, l.readerParts)
	}
	return err
}
