// Package stack finds which files are plans, reads them, and says which root module each belongs to.
package stack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// Stack is one plan, with the root module that it was made in.
type Stack struct {
	Name, File string
	Module     *source.Module
	Plan       *plan.Plan
	// Config is the stack's waivers and severities.
	Config *config.Config
}

// Plans gives each stack's plan.
func Plans(stacks []*Stack) []*plan.Plan {
	plans := make([]*plan.Plan, len(stacks))
	for i, s := range stacks {
		plans[i] = s.Plan
	}
	return plans
}

// Reader turns PLAN arguments into stacks.
type Reader struct {
	// Source is the root module of the plans that name none.
	Source string
	// Terraform is the program that converts binary plans; empty tries terraform and tofu.
	Terraform string
	Stdin     io.Reader
	Options   plan.Options
}

// Found is what the arguments led to. An input that fails is a problem, and the others are still read.
type Found struct {
	Stacks   []*Stack
	Problems []report.Problem
	Skipped  []report.Notice
}

// Read reads every plan that the arguments name, each once.
func (r Reader) Read(ctx context.Context, arguments []string) *Found {
	found, read := &Found{}, map[input]bool{}
	for _, argument := range arguments {
		inputs, err := expand(argument, r.Source)
		hasPlan := false
		for _, in := range inputs {
			key := input{file: filepath.Clean(in.file), dir: filepath.Clean(in.dir)}
			read[key] = read[key] || r.readInput(ctx, in, found)
			hasPlan = hasPlan || read[key]
		}
		if err == nil && !hasPlan {
			err = errors.New("no plan in this folder; save one there with `terraform show -json tfplan > plan.json`")
		}
		if err != nil {
			found.Problems = append(found.Problems, report.Problem{File: argument, Message: err.Error()})
		}
	}
	return found
}

// readInput returns false for a file that was skipped.
func (r Reader) readInput(ctx context.Context, in input, found *Found) bool {
	module := source.Open(in.dir)
	lock := module.Lock()
	r.Options.Outline = module.Outline
	plans, err := r.readFile(in.file)
	if errors.Is(err, plan.ErrBinary) && in.file != files.Stdin {
		plans, err = r.convert(ctx, in.file, module, lock)
	}
	if errors.Is(err, plan.ErrEncrypted) && in.file != files.Stdin {
		plans, err = r.decrypt(ctx, in.file, module)
	}
	file := filepath.ToSlash(in.file)
	other, notAPlan := errors.AsType[*plan.NotAPlanError](err)
	// What is named like a plan, or looks like a failed try at one, is never passed over.
	if in.guessed && notAPlan && other.Unrelated && (other.Ours || !strings.Contains(strings.ToLower(filepath.Base(file)), "plan")) {
		found.Skipped = append(found.Skipped, report.Notice{Kind: report.SkippedFile, Location: report.Location{File: file}, Message: "skipped: this is " + other.What})
		return false
	}
	if err != nil {
		found.Problems = append(found.Problems, report.Problem{File: file, Message: err.Error()})
	}
	for i, p := range plans {
		p.ProviderVersion, p.OpenTofu = cmp.Or(lock.ProviderVersion, p.ProviderVersion), lock.OpenTofu
		s := &Stack{Name: module.Stack, File: file, Module: module, Plan: p}
		if len(plans) > 1 {
			s.Name = fmt.Sprintf("%s#%d", s.Name, i+1)
		}
		found.Stacks = append(found.Stacks, s)
	}
	return true
}

func (r Reader) readFile(name string) (plans []*plan.Plan, err error) {
	defer crash.Catch(&err)
	if name == files.Stdin {
		return plan.Read(r.Stdin, r.Options)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, textio.Cause(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > plan.MaxBytes {
		return nil, &textio.LimitError{What: "the input", Bytes: plan.MaxBytes}
	}
	return plan.Read(file, r.Options)
}
