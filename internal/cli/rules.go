package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/suggest"
)

func (a *app) rulesCommand() *cobra.Command {
	var dirs []string
	var format string
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			library, err := check.LoadLibrary(check.Disk{}, dirs)
			if err != nil {
				return err
			}
			rules := slices.Clone(library.Rules)
			slices.SortStableFunc(rules, func(a, b *policy.Rule) int { return cmp.Compare(a.Family, b.Family) })
			return a.listRules(rules, format)
		},
	}
	policyFlag(command, &dirs)
	command.Flags().StringVar(&format, "format", "text", "`FORMAT`: text or json")
	offer(command, "format", []string{"text", "json"})
	return command
}

func (a *app) listRules(rules []*policy.Rule, format string) error {
	type listed struct {
		ID      string   `json:"id"`
		Family  string   `json:"family"`
		Title   string   `json:"title"`
		Types   []string `json:"types"`
		Lookups []string `json:"lookups"`
	}
	rows := make([]listed, len(rules))
	for i, rule := range rules {
		rows[i] = listed{rule.ID, cmp.Or(rule.Family, "team"), rule.Title, rule.Types(), rule.Lookups()}
	}
	switch format {
	case "json":
		return report.WriteJSON(a.stdout, rows)
	case "text":
		table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			fmt.Fprintf(table, "%s\t%s\t%s\n", row.ID, row.Family, report.Line(row.Title))
		}
		return table.Flush()
	}
	return fmt.Errorf("unknown format %q; the formats are text and json", format)
}

func (a *app) explainCommand() *cobra.Command {
	var dirs []string
	command := &cobra.Command{
		Use:   "explain RULE",
		Short: "Say what a rule finds, why it matters and how to fix it",
		Args:  cobra.MatchAll(needs("a rule"), cobra.MaximumNArgs(1)),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			library, err := check.LoadLibrary(check.Disk{}, dirs)
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return library.IDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			library, err := check.LoadLibrary(check.Disk{}, dirs)
			if err != nil {
				return err
			}
			rule := library.Rule(args[0])
			if rule == nil {
				return fmt.Errorf("unknown rule %q; did you mean %q? `cattleguard rules` lists them", args[0], suggest.Nearest(args[0], library.IDs()))
			}
			_, err = fmt.Fprint(a.stdout, report.Lines(rule.Page("")))
			return err
		},
	}
	policyFlag(command, &dirs)
	return command
}

func (a *app) testCommand() *cobra.Command {
	var timeout time.Duration
	command := &cobra.Command{
		Use:   "test DIR...",
		Short: "Run the Rego tests of your own policies",
		Args:  needs("a folder of policies"),
		RunE: func(command *cobra.Command, args []string) error {
			library, err := policy.BuiltIn()
			if err != nil {
				return err
			}
			folders, err := check.ReadPolicies(check.Disk{}, args)
			if err != nil {
				return err
			}
			results, err := library.Test(command.Context(), folders, timeout)
			if err == nil {
				a.printTests(results)
			}
			return err
		},
	}
	command.Flags().DurationVar(&timeout, "policy-timeout", 20*time.Second, "how long one test may take")
	return command
}

func (a *app) printTests(results []policy.TestResult) {
	passed, failed, skipped := 0, 0, 0
	for _, result := range results {
		switch {
		case result.Skipped:
			skipped++
		case result.Failure == "":
			passed++
		default:
			failed++
			a.exitCode = report.ExitFindings
			text := fmt.Sprintf("FAIL %s (%s): %s\n%s", result.Name, result.Location, result.Failure, result.Output)
			fmt.Fprintln(a.stdout, report.Lines(strings.TrimSpace(text)))
		}
	}
	fmt.Fprintf(a.stdout, "%d passed, %d failed, %d skipped\n", passed, failed, skipped)
}
