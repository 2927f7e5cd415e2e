//go:build live

// Command live applies each scenario to a disposable Rancher, and compares the
// checker's prediction with what the apply did. docs/contributing/live.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/cattleguard/cattleguard/live/workdir"
)

// root is the repository's, which is where the suite is run from.
const root = "."

var errDisagreement = errors.New("not every run agrees")

func main() {
	record := flag.Bool("record", false, "save each run that agrees under testdata/live")
	parallel := flag.Int("parallel", 2, "how many runs go at once")
	keep := flag.Bool("keep", false, "keep the working folders of runs that agree too")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run -tags live ./live [flags] [SCENARIO or pattern]...")
		flag.PrintDefaults()
	}
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := runSuite(ctx, options{patterns: flag.Args(), record: *record, keep: *keep, parallel: max(*parallel, 1)})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "live:", err)
		os.Exit(1)
	}
}

type options struct {
	patterns     []string
	record, keep bool
	parallel     int
}

func runSuite(ctx context.Context, opts options) (err error) {
	started := time.Now()
	settings, err := workdir.ReadSettings()
	if err != nil {
		return err
	}
	jobs, err := selectJobs(opts.patterns)
	if err != nil {
		return err
	}
	lab, err := openLab(ctx, settings, opts)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lab.close(context.WithoutCancel(ctx))) }()
	results := lab.runAll(ctx, jobs)
	printTable(os.Stdout, results, lab.versions, time.Since(started))
	if opts.record {
		err = saveRecordings(results, lab.standIns())
	}
	if ctx.Err() != nil || slices.ContainsFunc(results, result.failed) {
		err = errors.Join(err, ctx.Err(), errDisagreement)
	}
	return err
}
