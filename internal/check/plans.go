package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// readPlans reads every input. One that fails is reported, and the others are still checked.
func (r *run) readPlans(ctx context.Context, options plan.Options) {
	read := map[input]bool{}
	for _, argument := range r.Plans {
		inputs, err := expand(argument, r.Source)
		found := false
		for _, in := range inputs {
			key := input{file: filepath.Clean(in.file), dir: filepath.Clean(in.dir)}
			read[key] = read[key] || r.readInput(ctx, in, options)
			found = found || read[key]
		}
		if err == nil && !found {
			err = errors.New("no plan in this folder; save one there with `terraform show -json tfplan > plan.json`")
		}
		if err != nil {
			r.fail(argument, err)
		}
	}
}

// readInput returns false for a file that was skipped.
func (r *run) readInput(ctx context.Context, in input, options plan.Options) bool {
	module := source.Open(in.dir)
	lock := module.Lock()
	plans, err := r.readFile(in.file, options)
	if errors.Is(err, plan.ErrBinary) && in.file != stdinName {
		plans, err = r.readBinary(ctx, in.file, module, lock, options)
	}
	file := filepath.ToSlash(in.file)
	other, notAPlan := errors.AsType[*plan.NotAPlanError](err)
	// What is named like a plan, or looks like a failed try at one, is never passed over.
	if in.guessed && notAPlan && other.Unrelated && (other.Ours || !strings.Contains(strings.ToLower(filepath.Base(file)), "plan")) {
		r.notice(report.SkippedFile, report.Location{File: file}, "skipped: this is %s", other.What)
		return false
	}
	if err != nil {
		r.fail(file, err)
	}
	for i, p := range plans {
		p.ProviderVersion = cmp.Or(lock.ProviderVersion, p.ProviderVersion)
		s := &stack{name: module.Stack, file: file, module: module, plan: p}
		if len(plans) > 1 {
			s.name = fmt.Sprintf("%s#%d", s.name, i+1)
		}
		r.stacks = append(r.stacks, s)
	}
	return true
}

func (r *run) readFile(name string, options plan.Options) ([]*plan.Plan, error) {
	if name == stdinName {
		return plan.Read(r.Stdin, options)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, textio.Cause(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > plan.MaxBytes {
		return nil, &textio.LimitError{What: "the input", Bytes: plan.MaxBytes}
	}
	return plan.Read(file, options)
}
