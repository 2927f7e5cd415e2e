//go:build live && linux

// Command flags starts real Kubernetes components with drawn flags, and compares what they refuse
// with what the checker says offline. docs/contributing/generator.md is its manual.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/cattleguard/cattleguard/live/flags/draw"
)

type options struct {
	seed                      uint64
	count                     int
	limit                     time.Duration
	binaries, checker, trials string
	match                     *regexp.Regexp
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == insideSandbox {
		exitOn(serveSandbox())
		return
	}
	opts := options{match: new(regexp.Regexp)}
	flag.StringVar(&opts.binaries, "binaries", "", "a folder that holds MINOR/bin/COMPONENT, such as 1.32/bin/kubelet")
	flag.StringVar(&opts.checker, "checker", "./cattleguard", "the built checker")
	flag.Uint64Var(&opts.seed, "seed", 1, "decides the trials")
	flag.IntVar(&opts.count, "count", 200, "how many trials to draw")
	flag.DurationVar(&opts.limit, "for", 24*time.Hour, "begin no trial after this time")
	flag.TextVar(opts.match, "match", regexp.MustCompile(""), "a pattern for the trials to make, as they are printed")
	flag.StringVar(&opts.trials, "trials", "", "a file of trials as they are printed, to make in place of drawn ones")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, opts)
	stop()
	exitOn(err)
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "flags:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, opts options) error {
	if opts.binaries == "" {
		return errors.New("-binaries is required")
	}
	folder, err := filepath.Abs(opts.binaries)
	if err != nil {
		return err
	}
	bench := bench{folder: folder, proven: map[string]bool{}}
	trials, err := chooseTrials(ctx, bench, opts)
	if err != nil {
		return err
	}
	counts := map[draw.Verdict]int{}
	began := time.Now()
	for trial := range trials {
		if time.Since(began) > opts.limit {
			break
		}
		if !opts.match.MatchString(trial.String()) {
			continue
		}
		verdict, said, err := try(ctx, bench, opts.checker, trial)
		if err != nil {
			return fmt.Errorf("%s: %w", trial, err)
		}
		counts[verdict]++
		fmt.Printf("%s\t%s\t%s\n", verdict, trial, said)
	}
	return summarize(counts)
}

func chooseTrials(ctx context.Context, bench bench, opts options) (iter.Seq[draw.Trial], error) {
	if opts.trials != "" {
		return readTrials(opts.trials)
	}
	helps, err := bench.helps(ctx)
	if err != nil {
		return nil, err
	}
	drawer, err := draw.New(opts.seed, helps)
	return func(yield func(draw.Trial) bool) {
		seen := map[string]bool{}
		for range opts.count {
			trial := drawer.Next()
			if !seen[trial.String()] && !yield(trial) {
				return
			}
			seen[trial.String()] = true
		}
	}, err
}

func readTrials(path string) (iter.Seq[draw.Trial], error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var trials []draw.Trial
	for line := range strings.Lines(string(text)) {
		trial, err := draw.Parse(line)
		if err != nil {
			return nil, err
		}
		trials = append(trials, trial)
	}
	return slices.Values(trials), nil
}

func try(ctx context.Context, bench bench, checker string, trial draw.Trial) (verdict draw.Verdict, said string, err error) {
	if trial.Upgrade() {
		before, err := bench.start(ctx, trial.Component, trial.From, trial.Flags)
		if err != nil || !before.Started {
			return draw.BrokenBefore, before.Said, err
		}
	}
	outcome, err := bench.start(ctx, trial.Component, trial.To, trial.Flags)
	if err != nil {
		return "", "", err
	}
	answer, message, err := check(ctx, checker, trial)
	if outcome.Started {
		outcome.Said = message
	}
	return draw.Compare(outcome, answer), outcome.Said, err
}

func summarize(counts map[draw.Verdict]int) error {
	fmt.Println()
	for _, verdict := range slices.Concat(draw.Agreements, draw.Disagreements, draw.Uncompared) {
		fmt.Printf("%5d %s\n", counts[verdict], verdict)
	}
	occurred := func(verdict draw.Verdict) bool { return counts[verdict] > 0 }
	if slices.ContainsFunc(draw.Disagreements, occurred) {
		return errors.New("the checker and the components disagree")
	}
	if !slices.ContainsFunc(draw.Agreements, occurred) {
		return errors.New("no trial was compared")
	}
	return nil
}
