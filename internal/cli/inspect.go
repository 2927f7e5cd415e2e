package cli

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/report"
)

func (a *app) snapshotCommand() *cobra.Command {
	options := a.defaults()
	command := &cobra.Command{
		Use:   "snapshot [flags] [PLAN...]",
		Short: "Print Rancher's state, for a later check that cannot reach Rancher",
		Long: `Print what the rules need from Rancher, without secrets, for check --snapshot.

With no plan, the snapshot covers Rancher and every connected cluster, but holds
no charts. With plans, it holds only what those plans need, their charts included.`,
		Example: "  cattleguard snapshot > snapshot.json",
		RunE: func(command *cobra.Command, args []string) error {
			options.Plans = args
			snapshot, err := check.Snapshot(command.Context(), options)
			if err != nil {
				return err
			}
			for _, warning := range snapshot.Warnings() {
				fmt.Fprintf(a.stderr, "cattleguard: warning: %s\n", report.Line(warning))
			}
			return snapshot.Write(a.stdout)
		},
	}
	planFlags(command, &options)
	return command
}

func (a *app) inputCommand() *cobra.Command {
	options := a.defaults()
	var whole bool
	command := &cobra.Command{
		Use:     "input [flags] PLAN...",
		Short:   "Print the input that your own policies get for a plan",
		Example: "  cattleguard input --policy policy plan.json | jq .changes",
		Args:    needs("a plan"),
		RunE: func(command *cobra.Command, args []string) error {
			options.Plans = args
			documents, err := check.Documents(command.Context(), options, whole)
			for _, document := range documents {
				if err := report.WriteJSON(a.stdout, jsontext.Value(document)); err != nil {
					return err
				}
			}
			return err
		},
	}
	planFlags(command, &options)
	sourceFlags(command, &options)
	command.Flags().BoolVar(&whole, "conftest", false, "print what conftest policies see: the whole plan, redacted")
	return command
}
