// Package workdir runs Terraform and the checker in a root module, against the disposable Rancher and no other.
package workdir

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/live/server"
)

const logFile = "commands.log"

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

// Dir is a root module, and the environment of the commands that run in it.
type Dir struct {
	Root    string
	env     []string
	timeout time.Duration
}

// New makes a root module. Its commands find what InstallPrograms put in bin, and each gets at most timeout.
func New(root, bin string, s Settings, rancher *server.Server, timeout time.Duration) (Dir, error) {
	d := Dir{Root: root, timeout: timeout, env: append(slices.DeleteFunc(os.Environ(), notInherited.MatchString),
		"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"RANCHER_URL="+rancher.URL.String(), "RANCHER_TOKEN_KEY="+rancher.Token, "RANCHER_CA_CERTS="+rancher.CACerts,
		"TF_VAR_cluster="+s.Cluster, "TF_VAR_charts="+s.Charts,
		"TF_INPUT=0", "TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1",
	)}
	return d, errors.Join(os.MkdirAll(root, 0o755), d.Write("versions.tf", fmt.Sprintf(versionsFile, s.Provider)))
}

// Path gives the path of a file in the folder.
func (d Dir) Path(name string) string { return filepath.Join(d.Root, name) }

// Write saves a file in the folder.
func (d Dir) Write(name, content string) error {
	return os.WriteFile(d.Path(name), []byte(content), 0o644)
}

// With gives the folder with other values for some variables.
func (d Dir) With(variables ...string) Dir {
	d.env = slices.Concat(d.env, variables)
	return d
}

// Shell runs a command line and gives what it printed, also if it fails.
func (d Dir) Shell(ctx context.Context, line string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, d.timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, "sh", "-ec", "exec "+line)
	command.Dir, command.Env, command.Stdout, command.Stderr = d.Root, d.env, &stdout, &stderr
	// An interrupted Terraform still saves its state, which says what to clean up.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 30 * time.Second
	started := time.Now()
	err := command.Run()
	if err != nil {
		err = fmt.Errorf("%s: %w: %.600s", line, err, oneLine(stderr.String()))
	}
	entry := fmt.Sprintf("$ %s  # %.1fs\n%.8000s\n%s\n", line, time.Since(started).Seconds(), &stdout, &stderr)
	return stdout.Bytes(), errors.Join(err, d.log(entry))
}

func (d Dir) log(entry string) error {
	file, err := os.OpenFile(d.Path(logFile), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(entry)
	return errors.Join(err, file.Close())
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
