package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/attribute"
	"github.com/cattleguard/cattleguard/internal/engine"
	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/gate"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/suggest"
)

// loadRules also compiles a team's, so that no command takes a broken one for good.
func loadRules(dirs []string) (*rule.Library, error) {
	library, err := rule.Load(files.Disk{}, dirs)
	if err == nil {
		_, err = engine.Compile(library, nil)
	}
	return library, err
}

func (a *app) rulesCommand() *cobra.Command {
	var dirs []string
	var format string
	command := &cobra.Command{
		Use:   "rules",
		Short: "List the rules",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			library, err := loadRules(dirs)
			if err != nil {
				return err
			}
			rules := slices.Clone(library.Rules)
			slices.SortStableFunc(rules, func(a, b *rule.Rule) int { return cmp.Compare(a.Family, b.Family) })
			return a.listRules(rules, format)
		},
	}
	policyFlag(command, &dirs)
	command.Flags().StringVar(&format, "format", "text", "`FORMAT`: text or json")
	offer(command, "format", []string{"text", "json"})
	return command
}

func (a *app) listRules(rules []*rule.Rule, format string) error {
	type listed struct {
		ID      string   `json:"id"`
		Family  string   `json:"family"`
		Title   string   `json:"title"`
		Types   []string `json:"types"`
		Lookups []string `json:"lookups"`
	}
	rows := make([]listed, len(rules))
	for i, r := range rules {
		rows[i] = listed{r.ID, cmp.Or(r.Family, "team"), r.Title, r.Types(), r.Lookups()}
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
		Use:     "explain RULE|ATTRIBUTE",
		Short:   "Say what a rule finds and how to fix it, or what changing an attribute does",
		Example: "  cattleguard explain machines-rebuilt\n  cattleguard explain rancher2_cluster_v2.rke_config.etcd\n  cattleguard explain kubelet-arg",
		Args:    cobra.MatchAll(needs("a rule or an attribute"), cobra.MaximumNArgs(1)),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			library, err := loadRules(dirs)
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			return library.IDs(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			library, err := loadRules(dirs)
			if err != nil {
				return err
			}
			page, err := explain(library, args[0])
			if err == nil {
				_, err = fmt.Fprint(a.stdout, report.Lines(page))
			}
			return err
		},
	}
	policyFlag(command, &dirs)
	return command
}

func explain(library *rule.Library, name string) (string, error) {
	if found := library.Rule(name); found != nil {
		return found.Page("", ""), nil
	}
	for _, check := range report.OwnChecks() {
		if check.ID == name {
			return (&rule.Rule{ID: check.ID, Title: check.Title, Description: check.Description}).Page("", ""), nil
		}
	}
	tables, err := attribute.Load()
	if err != nil {
		return "", err
	}
	if page := tables.Explain(name, library.Rules); page != "" {
		return page, nil
	}
	if strings.ContainsAny(name, "._") {
		return "", fmt.Errorf("no table has the attribute %q, so a change to it is not judged; did you mean %q?", name, suggest.Nearest(name, tables.Names()))
	}
	return "", fmt.Errorf("unknown rule %q; did you mean %q? `cattleguard rules` lists them", name, suggest.Nearest(name, library.IDs()))
}

func (a *app) testCommand() *cobra.Command {
	var timeout time.Duration
	command := &cobra.Command{
		Use:   "test DIR...",
		Short: "Run the Rego tests of your own policies",
		Args:  needs("a folder of policies"),
		RunE: func(command *cobra.Command, args []string) error {
			folders, err := rule.ReadFolders(files.Disk{}, args)
			if err != nil {
				return err
			}
			results, err := engine.Test(command.Context(), folders, timeout)
			if err == nil {
				a.printTests(results)
			}
			return err
		},
	}
	command.Flags().DurationVar(&timeout, "policy-timeout", 20*time.Second, "how long one test may take")
	return command
}

func (a *app) printTests(results []engine.TestResult) {
	passed, failed, skipped := 0, 0, 0
	for _, result := range results {
		switch {
		case result.Skipped:
			skipped++
		case result.Failure == "":
			passed++
		default:
			failed++
			a.exitCode = gate.ExitFindings
			text := fmt.Sprintf("FAIL %s (%s): %s\n%s", result.Name, result.Location, result.Failure, result.Output)
			fmt.Fprintln(a.stdout, report.Lines(strings.TrimSpace(text)))
		}
	}
	fmt.Fprintf(a.stdout, "%d passed, %d failed, %d skipped\n", passed, failed, skipped)
}
