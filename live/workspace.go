//go:build live

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	commandTimeout = 5 * time.Minute
	logFile        = "commands.log"
)

// The variables that could lead a command to another server or another state.
var notInherited = regexp.MustCompile(`^(RANCHER_|CATTLEGUARD_|KUBE|HELM_KUBE|TF_(VAR_|CLI_ARGS|WORKSPACE|DATA_DIR|PLUGIN_CACHE))`)

const versionsFile = `terraform {
  required_providers {
    rancher2 = {
      source  = "rancher/rancher2"
      version = %q
    }
  }
}

variable "name" { type = string }
variable "cluster" { type = string }
variable "charts" { type = string }
`

// workspace is a root module, and the environment of the commands that run in it.
type workspace struct {
	dir string
	env []string
}

func (l *lab) newWorkspace(dir, runName string) (workspace, error) {
	w := workspace{dir: dir, env: append(slices.DeleteFunc(os.Environ(), notInherited.MatchString),
		"PATH="+filepath.Dir(l.program("terraform"))+string(os.PathListSeparator)+os.Getenv("PATH"),
		"RANCHER_URL="+l.server.URL.String(), "RANCHER_TOKEN_KEY="+l.token, "RANCHER_CA_CERTS="+l.caCerts,
		"KUBECONFIG="+l.kubeconfig(), "KUBECACHEDIR="+filepath.Join(l.tools, "kube-cache"),
		"NAME="+runName, "CLUSTER="+l.cluster,
		"TF_VAR_name="+runName, "TF_VAR_cluster="+l.cluster, "TF_VAR_charts="+l.charts,
		"TF_INPUT=0", "TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1",
	)}
	return w, errors.Join(os.MkdirAll(dir, 0o755), w.write("versions.tf", fmt.Sprintf(versionsFile, l.provider)))
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(name, content string) error {
	return os.WriteFile(w.path(name), []byte(content), 0o644)
}

// with gives the workspace with other values for some variables.
func (w workspace) with(variables ...string) workspace {
	return workspace{w.dir, slices.Concat(w.env, variables)}
}

// shell runs a command line and gives what it printed, also if it fails.
func (w workspace) shell(ctx context.Context, line string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, "sh", "-ec", "exec "+line)
	command.Dir, command.Env, command.Stdout, command.Stderr = w.dir, w.env, &stdout, &stderr
	// An interrupted Terraform still saves its state, which says what to clean up.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 30 * time.Second
	started := time.Now()
	err := command.Run()
	if err != nil {
		err = fmt.Errorf("%s: %w: %.600s", line, err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	entry := fmt.Sprintf("$ %s  # %.1fs\n%.8000s\n%s\n", line, time.Since(started).Seconds(), &stdout, &stderr)
	return stdout.Bytes(), errors.Join(err, w.log(entry))
}

func (w workspace) log(entry string) error {
	file, err := os.OpenFile(w.path(logFile), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(entry)
	return errors.Join(err, file.Close())
}

// script runs one of a scenario's scripts, if it has it.
func (w workspace) script(ctx context.Context, name string) error {
	if _, err := os.Stat(w.path(name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	_, err := w.shell(ctx, "sh -eu "+name)
	return err
}

// sources gives the files that the checker reads beside the plan.
func (w workspace) sources() (map[string]string, error) {
	files, folder := map[string]string{}, os.DirFS(w.dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".tf") && name != ".terraform.lock.hcl" {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files[name] = string(content)
		return err
	})
	return files, err
}
