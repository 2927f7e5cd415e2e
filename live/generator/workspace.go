//go:build live

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/cattleguard/cattleguard/live/generator/trial"
	"github.com/cattleguard/cattleguard/live/server"
	"github.com/cattleguard/cattleguard/live/workdir"
)

const (
	configurationFile = "main.tf.json"
	// One command serves a whole batch.
	commandTimeout = time.Hour
)

// workspace is the root module of all trials.
type workspace struct{ workdir.Dir }

// openWorkspace reads the live suite's variables, and like the suite refuses a server that is not marked as disposable.
func openWorkspace(ctx context.Context) (w workspace, err error) {
	settings, err := workdir.ReadSettings()
	if err != nil {
		return w, err
	}
	rancher, err := server.Connect(ctx, settings.URL, settings.Token, settings.CACerts)
	if err != nil {
		return w, err
	}
	root, err := os.MkdirTemp("", "cattleguard-generator-")
	if err != nil {
		return w, err
	}
	bin := filepath.Join(root, "bin")
	dir, err := workdir.New(root, bin, settings, rancher, commandTimeout)
	// Trials carry their batch's name in their text.
	w = workspace{dir.With("TF_VAR_name=")}
	// The provider retries a 500 for as long as its timeout says.
	if err := errors.Join(err, w.Write("provider.tf", `provider "rancher2" { timeout = "20s" }`), settings.InstallPrograms(ctx, bin)); err != nil {
		return w, err
	}
	_, err = w.Terraform(ctx, "init")
	return w, err
}

func (w workspace) schemas(ctx context.Context) (map[string]*tfjson.Schema, error) {
	printed, err := w.Terraform(ctx, "providers", "schema", "-json")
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
	configuration, err := os.ReadFile(w.Path(configurationFile))
	if err != nil {
		return nil, err
	}
	problems, err := w.Errors(ctx, verb, append([]string{"-parallelism=20"}, args...)...)
	found := map[string]string{}
	for _, problem := range problems {
		// A cluster is given no time to get an id either.
		if problem.WaitedForMachines() || strings.Contains(problem.Summary, "cluster_v1_id is empty") {
			continue
		}
		label := trial.LabelAt(configuration, problem.Range.Start.Line)
		if named := addressed.FindStringSubmatch(problem.Address + " " + problem.String()); named != nil {
			label = named[1]
		}
		found[label] = problem.String()
	}
	return found, err
}

// "Inconsistent final plan" names its resource only in its text.
var addressed = regexp.MustCompile(`rancher2_\w+\.(t\d+)`)

// untaint clears the mark that waiting for machines leaves on a new cluster. Terraform's command for it takes one at a time.
func (w workspace) untaint() error {
	state, err := os.ReadFile(w.Path("terraform.tfstate"))
	if err != nil {
		return err
	}
	return w.Write("terraform.tfstate", regexp.MustCompile(`"status": ?"tainted",`).ReplaceAllString(string(state), ""))
}

// check gives the checker's reason for each address at which it predicts a refusal.
func (w workspace) check(ctx context.Context) (map[string]string, error) {
	if _, err := w.ShowPlan(ctx); err != nil {
		return nil, err
	}
	report, _, err := w.Check(ctx)
	if err != nil {
		return nil, err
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
