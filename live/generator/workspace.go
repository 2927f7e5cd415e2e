//go:build live

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/cattleguard/cattleguard/live/generator/trial"
	"github.com/cattleguard/cattleguard/live/scenario"
	"github.com/cattleguard/cattleguard/live/server"
)

const (
	configurationFile = "main.tf.json"
	planFile          = "tfplan"
)

// A cluster is given no time to get ready, so these errors only say that Rancher took the change.
var impatience = regexp.MustCompile(`^Timeout waiting for cluster V2 ID|cluster_v1_id is empty`)

// The provider retries a 500 for as long as its timeout says.
const versionsFile = `terraform {
  required_providers {
    rancher2 = { source = "rancher/rancher2", version = %q }
  }
}
provider "rancher2" { timeout = "20s" }
variable "cluster" { default = %q }
variable "charts" { default = %q }
`

// The variables that could lead a command to another server or another state.
var notInherited = regexp.MustCompile(`^(RANCHER_|CATTLEGUARD_|TF_(VAR_|CLI_ARGS|WORKSPACE|DATA_DIR))`)

// workspace is a root module, with the checker beside it.
type workspace struct {
	dir, terraform string
	env            []string
}

// openWorkspace reads the live suite's variables, and like the suite refuses a server that is not marked as disposable.
func openWorkspace(ctx context.Context) (w workspace, err error) {
	variable := func(name string) string { return os.Getenv("CATTLEGUARD_LIVE_" + name) }
	rancher, err := server.Connect(ctx, variable("URL"), variable("TOKEN"), variable("CA_CERTS"))
	if err != nil {
		return w, err
	}
	if w.dir, err = os.MkdirTemp("", "cattleguard-generator-"); err != nil {
		return w, err
	}
	w.terraform = cmp.Or(variable("TERRAFORM"), "terraform")
	w.env = append(slices.DeleteFunc(os.Environ(), notInherited.MatchString), "TF_INPUT=0", "CHECKPOINT_DISABLE=1",
		"RANCHER_URL="+rancher.URL.String(), "RANCHER_TOKEN_KEY="+rancher.Token, "RANCHER_CA_CERTS="+rancher.CACerts)
	if output, err := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", w.path("cattleguard"), "./cmd/check").CombinedOutput(); err != nil {
		return w, fmt.Errorf("building the checker: %w\n%s", err, output)
	}
	versions := fmt.Appendf(nil, versionsFile, variable("PROVIDER"), cmp.Or(variable("CLUSTER"), "local"), variable("CHARTS"))
	if err := w.write("versions.tf", versions); err != nil {
		return w, err
	}
	_, err = w.command(ctx, w.terraform, "init")
	return w, err
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(name string, content []byte) error {
	return os.WriteFile(w.path(name), content, 0o600)
}

// command gives what a program printed, also if it fails.
func (w workspace) command(ctx context.Context, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stderr = w.dir, w.env, &stderr
	// An interrupted Terraform still saves its state, which says what to clean up.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 30 * time.Second
	printed, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %.600s", program, args[0], err, &stderr)
	}
	return printed, err
}

func (w workspace) schemas(ctx context.Context) (map[string]*tfjson.Schema, error) {
	printed, err := w.command(ctx, w.terraform, "providers", "schema", "-json")
	var all tfjson.ProviderSchemas
	if err := cmp.Or(err, json.Unmarshal(printed, &all)); err != nil {
		return nil, err
	}
	for name, provider := range all.Schemas {
		if strings.HasSuffix(name, "/rancher2") {
			return provider.ResourceSchemas, nil
		}
	}
	return nil, errors.New("there is no schema of the rancher2 provider")
}

// errorsOf runs a plan or an apply, and gives its errors by the label of the resource that each is about.
func (w workspace) errorsOf(ctx context.Context, verb string, args ...string) (map[string]string, error) {
	configuration, err := os.ReadFile(w.path(configurationFile))
	if err != nil {
		return nil, err
	}
	log, failure := w.command(ctx, w.terraform, append([]string{verb, "-json", "-parallelism=20"}, args...)...)
	found := map[string]string{}
	for line := range bytes.Lines(log) {
		var event struct {
			Diagnostic struct {
				Severity, Summary, Detail, Address string
				Range                              struct{ Start struct{ Line int } }
			}
		}
		if json.Unmarshal(line, &event) != nil || event.Diagnostic.Severity != "error" {
			continue
		}
		problem := event.Diagnostic
		if failure = nil; !impatience.MatchString(problem.Summary) {
			said := strings.Join(strings.Fields(problem.Summary+" "+problem.Detail), " ")
			label := trial.LabelAt(configuration, problem.Range.Start.Line)
			if named := addressed.FindStringSubmatch(problem.Address + " " + said); named != nil {
				label = named[1]
			}
			found[label] = said
		}
	}
	return found, errors.Join(failure, ctx.Err())
}

// "Inconsistent final plan" names its resource only in its text.
var addressed = regexp.MustCompile(`rancher2_\w+\.(t\d+)`)

// untaint clears the mark that waiting for machines leaves on a new cluster. Terraform's command for it takes one at a time.
func (w workspace) untaint() error {
	state, err := os.ReadFile(w.path("terraform.tfstate"))
	if err != nil {
		return err
	}
	return w.write("terraform.tfstate", regexp.MustCompile(`"status": ?"tainted",`).ReplaceAll(state, nil))
}

// check gives the checker's reason for each address at which it predicts a refusal.
func (w workspace) check(ctx context.Context) (map[string]string, error) {
	plan, err := w.command(ctx, w.terraform, "show", "-json", planFile)
	if err := cmp.Or(err, w.write("plan.json", plan)); err != nil {
		return nil, err
	}
	// Its exit code is the verdict; the report tells whether it could check.
	printed, exit := w.command(ctx, w.path("cattleguard"), "check", "--format", "json", "plan.json")
	report, err := scenario.ParseReport(printed)
	if err != nil {
		return nil, errors.Join(err, exit)
	}
	if len(report.Errors) > 0 {
		return nil, fmt.Errorf("the checker could not check: %s", report.Errors[0].Message)
	}
	predicted := map[string]string{}
	for _, finding := range report.Findings {
		if finding.Effect == "refused" {
			predicted[finding.Address] = finding.Rule + ": " + finding.Message
		}
	}
	return predicted, nil
}
