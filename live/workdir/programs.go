package workdir

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cattleguard/cattleguard/live/scenario"
)

// InstallPrograms builds the checker into bin, and makes "terraform" the chosen program, in pasted commands too.
func (s Settings) InstallPrograms(ctx context.Context, bin string) error {
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-ldflags", "-s -w", "-o", filepath.Join(bin, "cattleguard"), "./cmd/check")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("building the checker: %w\n%s", err, output)
	}
	terraform, err := exec.LookPath(s.Terraform)
	if err == nil {
		terraform, err = filepath.Abs(terraform)
	}
	if err != nil {
		return err
	}
	return os.Symlink(terraform, filepath.Join(bin, "terraform"))
}

// Check runs the checker on the plan that ShowPlan saved, and gives its report, parsed and as printed.
func (d Dir) Check(ctx context.Context) (scenario.Report, []byte, error) {
	// Its exit code is the verdict; the report tells whether it could check.
	printed, exit := d.Shell(ctx, "cattleguard check --format json "+PlanJSONFile)
	report, err := scenario.ParseReport(printed)
	if err != nil {
		return report, printed, errors.Join(err, exit)
	}
	return report, printed, nil
}
