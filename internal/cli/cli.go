// Package cli holds the commands and their flags.
package cli

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
)

// version is set by release builds.
var version string

// app is one invocation.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	exitCode       int
}

// Run runs one command line and returns the exit code. It installs no signal handler: nothing
// needs cleaning up, so Ctrl-C ends the process at once.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer, getenv func(string) string) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, getenv: getenv}
	root := &cobra.Command{
		Use:     "cattleguard",
		Short:   "Stop a bad terraform apply against Rancher before it starts",
		Version: currentVersion(), SilenceErrors: true, SilenceUsage: true,
		// A script that lost its arguments must not pass.
		RunE: func(command *cobra.Command, _ []string) error {
			a.exitCode = gate.ExitIncomplete
			command.SetOut(stderr)
			return command.Help()
		},
	}
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	root.AddCommand(a.checkCommand(), a.reportCommand(), a.doctorCommand(), a.snapshotCommand(), a.inputCommand(),
		a.rulesCommand(), a.explainCommand(), a.testCommand(), a.actionCommand())
	if err := root.ExecuteContext(context.Background()); err != nil {
		// Cobra indents its suggestions with a tab, which Lines would spell out.
		fmt.Fprintf(stderr, "cattleguard: %s\n", report.Lines(strings.ReplaceAll(err.Error(), "\n\t", "\n  ")))
		return gate.ExitIncomplete
	}
	return a.exitCode
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

// needs requires an argument, and says which.
func needs(what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name %s; see `%s --help`", what, command.CommandPath())
		}
		return nil
	}
}

func offer(command *cobra.Command, flag string, values []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
