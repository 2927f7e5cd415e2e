package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/cattleguard/cattleguard/internal/doctor"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/secret"
)

func (a *app) doctorCommand() *cobra.Command {
	options := a.defaults()
	var renewDays uint16
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Test the server and the token, and say which checks its role cannot make",
		Long: `Test the server in RANCHER_URL and the token in RANCHER_TOKEN_KEY.

It says when the token expires, which checks the token's role cannot make, and
what to apply to fix that. It only reads.

Exit codes: 0 ready, 1 the role lacks something or the token expires soon,
2 the server failed or refused the token.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			library, err := loadRules(options.Policies)
			if err != nil {
				return err
			}
			connection, err := rancher.FromEnv(a.getenv)
			if err != nil {
				return err
			}
			client := rancher.NewClient(connection, options.Timeouts)
			client.Progress = options.Progress
			var diagnosis doctor.Diagnosis
			if survey, err := client.Survey(command.Context()); err != nil {
				diagnosis = doctor.Unusable(err)
			} else {
				diagnosis = doctor.Diagnose(survey, library.Rules, options.Now, time.Duration(renewDays)*24*time.Hour)
			}
			vault := secret.NewVault()
			rancher.HideCredentials(a.getenv, vault)
			a.exitCode = diagnosis.ExitCode()
			_, err = fmt.Fprint(a.stdout, vault.Display(diagnosis.Text()))
			return err
		},
	}
	command.Flags().Uint16Var(&renewDays, "renew-days", 14, "exit 1 if the token expires in fewer than `N` days; 0 never does")
	timeoutFlag(command, &options)
	policyFlag(command, &options.Policies)
	return command
}
