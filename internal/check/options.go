package check

import (
	"errors"
	"io"
	"time"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// Options is one run's request. Defaults gives the usual values.
type Options struct {
	// Plans are files, folders, globs or "-", each with an optional "=DIR".
	Plans []string
	// Reports, in place of Plans, are JSON reports to merge. Fewer than ExpectedReports is an error.
	Reports         []string
	ExpectedReports int
	// Baseline is the reviewed report that the result is held to.
	Baseline string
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
	Gate           gate.Gate

	// Base, on a pull request, is where configuration and policies are taken from.
	Base files.Tree
	// Approval, which goes with Base, says who has approved the pull request.
	Approval config.Approval
	// Checkout, in the Action, says what the repository holds beside the plans that were checked.
	Checkout func([]report.Plan) Checkout
	// OneOfSeveral is true if other jobs' reports will be merged with this one.
	OneOfSeveral bool
	// Secrets are further credentials that no output may show.
	Secrets []string

	Stdin    io.Reader
	Getenv   func(string) string
	Now      time.Time
	Progress func(done, total int)

	// forSnapshot says that live state is kept for other runs.
	forSnapshot bool
}

// Checkout is the commit that lines are taken from, and its changed stacks that have no plan.
type Checkout struct {
	Commit    string
	Unplanned []report.Unplanned
	Notices   []report.Notice
}

// Defaults returns the options of a run with no flags.
func Defaults(stdin io.Reader, getenv func(string) string) Options {
	return Options{
		SnapshotMaxAge: 24 * time.Hour, Timeouts: rancher.DefaultTimeouts, PolicyTimeout: 20 * time.Second,
		Stdin: stdin, Getenv: getenv, Now: time.Now(), Progress: func(int, int) {},
	}
}

func (o Options) vault() *secret.Vault {
	vault := secret.NewVault()
	for _, value := range o.Secrets {
		vault.Hide(value)
	}
	return vault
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
