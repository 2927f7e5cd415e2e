//go:build live

// Command generator changes one attribute at a time on a disposable Rancher, and compares the
// refusals that the checker predicts with those that the apply meets. docs/contributing/generator.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"

	"github.com/cattleguard/cattleguard/live/generator/trial"
)

type options struct {
	seed               uint64
	count, batch       int
	types, skip, match *regexp.Regexp
}

func main() {
	opts := options{types: new(regexp.Regexp), skip: new(regexp.Regexp), match: new(regexp.Regexp)}
	flag.Uint64Var(&opts.seed, "seed", 1, "decides the values, and the order of the trials")
	flag.IntVar(&opts.count, "count", 0, "how many trials to make; 0 for all")
	flag.IntVar(&opts.batch, "batch", 60, "how many trials share one apply")
	flag.TextVar(opts.types, "types", regexp.MustCompile(""), "a pattern for the resource types to try")
	flag.TextVar(opts.skip, "skip", regexp.MustCompile("^$"), "a pattern for the trials to leave out")
	flag.TextVar(opts.match, "match", regexp.MustCompile(""), "a pattern for the trials to make, as they are printed")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, opts)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "generator:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, opts options) error {
	generator, err := trial.Load()
	if err != nil {
		return err
	}
	w, err := openWorkspace(ctx)
	if err != nil {
		return err
	}
	schemas, err := w.schemas(ctx)
	if err != nil {
		return err
	}
	trials := slices.DeleteFunc(generator.Trials(schemas, opts.types, opts.seed), func(t trial.Trial) bool {
		return !opts.match.MatchString(t.String()) || opts.skip.MatchString(t.String())
	})
	if opts.count > 0 {
		trials = trials[:min(opts.count, len(trials))]
	}
	counts := map[verdict]int{}
	for some := range slices.Chunk(trials, max(opts.batch, 1)) {
		results, err := newBatch(w, generator, some).run(ctx)
		for _, r := range results {
			counts[r.verdict()]++
			fmt.Println(r)
		}
		if err != nil {
			return fmt.Errorf("%w; the state is in %s", err, w.Root)
		}
	}
	fmt.Printf("seed %d: %d trials, %d stopped by the plan, %d applied: %d agree, %d missed, %d false alarms\n", opts.seed, len(trials),
		counts[unplanned], len(trials)-counts[unplanned], counts[agrees], counts[missed], counts[falseAlarm])
	if err := os.RemoveAll(w.Root); err != nil || counts[missed]+counts[falseAlarm] == 0 {
		return err
	}
	return errors.New("not every prediction agrees with its apply")
}
