package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/github"
)

func (a *app) checkCommand() *cobra.Command {
	options := a.defaults()
	var out outputs
	command := &cobra.Command{
		Use:   "check [flags] PLAN...",
		Short: "Say what applying the plans will really do",
		Long: `Say what applying the plans will really do.

PLAN is a saved plan or its JSON, a folder, a glob, or - for standard input.
Write PLAN=DIR if the plan's .tf files are in another folder than the plan.

cattleguard reads the Rancher server in RANCHER_URL with the token in
RANCHER_TOKEN_KEY, or reads the file in --snapshot. With neither, the run is
offline, and the report lists the checks that could not be made as unverified.

Exit codes: 0 passed, 1 blocked by a finding, 2 could not check.`,
		Example: "  terraform plan -out tfplan && cattleguard check tfplan && terraform apply tfplan",
		Args:    needs("a plan"),
		RunE: func(command *cobra.Command, args []string) error {
			options.Plans = args
			if err := errors.Join(options.Gate.Validate(), out.validate(append([]string{options.Snapshot, options.Config, options.Baseline}, args...))); err != nil {
				return err
			}
			return a.check(command.Context(), options, out)
		},
	}
	planFlags(command, &options)
	sourceFlags(command, &options)
	out.flags(command)
	gateFlags(command, &options, "error", "fail with a server or a snapshot, else warn")
	command.Flags().DurationVar(&options.PolicyTimeout, "policy-timeout", options.PolicyTimeout, "how long rules may take for one plan")
	return command
}

func (a *app) reportCommand() *cobra.Command {
	options := a.defaults()
	var out outputs
	command := &cobra.Command{
		Use:     "report [flags] REPORT...",
		Short:   "Merge JSON reports into one, in any format",
		Example: "  cattleguard report --expect 12 --format markdown reports/*.json",
		Args:    needs("a JSON report"),
		RunE: func(command *cobra.Command, args []string) error {
			options.Reports = args
			if err := errors.Join(options.Gate.Validate(), out.validate(append([]string{options.Baseline}, args...))); err != nil {
				return err
			}
			return a.check(command.Context(), options, out)
		},
	}
	out.flags(command)
	gateFlags(command, &options, "as each report was checked", "as each report was checked")
	command.Flags().IntVar(&options.ExpectedReports, "expect", 0, "exit 2 if there are fewer than `N` reports")
	return command
}

func (a *app) actionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "action",
		Short: "Run as the GitHub Action; only action.yml needs this command",
		Args:  cobra.NoArgs,
		Run: func(command *cobra.Command, _ []string) {
			a.exitCode = github.Run(command.Context(), a.stdout, a.getenv, currentVersion())
		},
	}
}

func (a *app) defaults() check.Options {
	options := check.Defaults(a.stdin, a.getenv)
	if isTerminal(a.stderr) && a.getenv("TERM") != "dumb" {
		options.Progress = newProgress(a.stderr).update
	}
	return options
}

func planFlags(command *cobra.Command, options *check.Options) {
	flags := command.Flags()
	flags.StringVar(&options.Source, "source", "", "the `DIR` that holds the plan's .tf files and lock file (default: the plan's folder)")
	flags.StringVar(&options.Config, "config", "", "the `FILE` of waivers and severities (default: the nearest .cattleguard.yaml)")
	flags.StringVar(&options.Terraform, "terraform", "", "the `PROGRAM` that converts binary plans (default: terraform or tofu)")
	timeoutFlag(command, options)
	policyFlag(command, &options.Policies)
}

func timeoutFlag(command *cobra.Command, options *check.Options) {
	command.Flags().DurationVar(&options.Timeouts.Total, "timeout", options.Timeouts.Total, "how long reading Rancher may take")
}

func policyFlag(command *cobra.Command, dirs *[]string) {
	command.Flags().StringArrayVar(dirs, "policy", nil, "a `DIR` of your own rules; may be repeated")
}

func sourceFlags(command *cobra.Command, options *check.Options) {
	flags := command.Flags()
	flags.BoolVar(&options.Offline, "offline", false, "do not contact Rancher, even if RANCHER_URL is set")
	flags.StringVar(&options.Snapshot, "snapshot", "", "read Rancher's state from a `FILE` that 'cattleguard snapshot' printed")
	flags.DurationVar(&options.SnapshotMaxAge, "snapshot-max-age", options.SnapshotMaxAge, "how old a snapshot may be; 0 for any age")
}

func gateFlags(command *cobra.Command, options *check.Options, failOnDefault, unverifiedDefault string) {
	command.Flags().StringVar(&options.Gate.FailOn, "fail-on", "", "the lowest `SEVERITY` that blocks the plan: error, warning or never (default: "+failOnDefault+")")
	command.Flags().StringVar(&options.Gate.Unverified, "unverified", "", "the `MODE` for a check that could not be made: fail exits 2, warn only lists it (default: "+unverifiedDefault+")")
	command.Flags().BoolVar(&options.Gate.Strict, "strict", false, "exit 2 for every check that could not be made, and for every rancher2 change that is not judged")
	command.Flags().Func("baseline", "exit 1 if the plans do more than this reviewed JSON `REPORT` shows", func(file string) error {
		if options.Baseline = file; file == "" {
			return errors.New("--baseline is empty, so nothing would be compared")
		}
		return nil
	})
	offer(command, "fail-on", gate.FailOnValues)
	offer(command, "unverified", gate.UnverifiedValues)
}
