package check

import (
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/cattleguard/cattleguard/internal/collect"
	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// Options is one run's request. Defaults gives the usual values.
type Options struct {
	// Plans are files, folders, globs or "-", each with an optional "=DIR".
	Plans    []string
	Source   string
	Policies []string
	Config   string
	// Terraform is the program that converts binary plans; empty tries terraform and tofu.
	Terraform string

	Offline        bool
	Snapshot       string
	SnapshotMaxAge time.Duration
	Timeouts       rancher.Timeouts
	PolicyTimeout  time.Duration
	Gate           report.Gate

	// Base, on a pull request, is where configuration and policies are taken from.
	Base files.Tree
	// Approval, which goes with Base, says who has approved the pull request.
	Approval config.Approval
	// Secrets are further credentials that no output may show.
	Secrets []string

	Stdin    io.Reader
	Getenv   func(string) string
	Now      time.Time
	Progress func(done, total int)

	// forSnapshot says that live state is kept for other runs.
	forSnapshot bool
}

// Defaults returns the options of a run with no flags.
func Defaults(stdin io.Reader, getenv func(string) string) Options {
	return Options{
		SnapshotMaxAge: 24 * time.Hour, Timeouts: rancher.DefaultTimeouts, PolicyTimeout: 20 * time.Second,
		Stdin: stdin, Getenv: getenv, Now: time.Now(), Progress: func(int, int) {},
	}
}

func (o Options) collector() *collect.Collector {
	vault := secret.NewVault()
	for _, value := range o.Secrets {
		vault.Hide(value)
	}
	gate := report.Gate{FailOn: cmp.Or(o.Gate.FailOn, "error"), Unverified: cmp.Or(o.Gate.Unverified, "fail"), Strict: o.Gate.Strict}
	return &collect.Collector{Report: &report.Report{}, Vault: vault, Gate: gate, Now: o.Now}
}

func (o Options) liveSource() (rancher.Source, error) {
	if o.Snapshot != "" {
		return rancher.OpenSnapshot(o.Snapshot, o.Now, o.SnapshotMaxAge)
	}
	if o.Offline {
		return rancher.NoServer{}, nil
	}
	client, err := o.client()
	if errors.Is(err, rancher.ErrNoConnection) {
		return rancher.NoServer{}, nil
	}
	return client, err
}

func (o Options) client() (*rancher.Client, error) {
	connection, err := rancher.FromEnv(o.Getenv)
	if err != nil {
		return nil, err
	}
	client := rancher.NewClient(connection, o.Timeouts)
	client.Progress, client.ProveAll = o.Progress, o.forSnapshot
	return client, nil
}
