package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/report"
)

// outputs is where a report goes.
type outputs struct {
	format string
	files  []string
}

func (o *outputs) flags(command *cobra.Command) {
	command.Flags().StringVar(&o.format, "format", "text", "the `FORMAT` of standard output: "+strings.Join(report.Formats, ", "))
	command.Flags().StringArrayVar(&o.files, "output", nil, "also write the report as `FORMAT=FILE`, such as json=report.json; may be repeated")
	offer(command, "format", report.Formats)
}

// validate also refuses to write over any of inputs.
func (o *outputs) validate(inputs []string) error {
	formats := []string{o.format}
	for _, output := range o.files {
		format, file, _ := strings.Cut(output, "=")
		if file == "" {
			return fmt.Errorf("--output takes FORMAT=FILE, as in sarif=report.sarif, not %q", output)
		}
		if slices.ContainsFunc(inputs, func(input string) bool {
			plan, _, _ := strings.Cut(input, "=")
			return sameFile(input, file) || sameFile(plan, file)
		}) {
			return fmt.Errorf("--output would overwrite the input %s", file)
		}
		formats = append(formats, format)
	}
	for _, format := range formats {
		if !slices.Contains(report.Formats, format) {
			return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(report.Formats, ", "))
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// check runs the pipeline. A report that cannot be written for a crash gives way to one that says so.
func (a *app) check(ctx context.Context, options check.Options, out outputs) error {
	var r *report.Report
	r, a.exitCode = check.Run(ctx, options)
	err := a.publish(r, out)
	if errors.Is(err, crash.Err) {
		return errors.Join(a.publish(report.Failed(err), out), err)
	}
	return err
}

// publish writes every output that it can, even after one fails.
func (a *app) publish(r *report.Report, out outputs) (err error) {
	defer crash.Catch(&err)
	// Only now is it known which plans a folder or a glob led to.
	plans := make([]string, len(r.Plans))
	for i, plan := range r.Plans {
		plans[i] = plan.File
	}
	if err := out.validate(plans); err != nil {
		return err
	}
	style := report.Style{Now: time.Now(), ToolVersion: currentVersion()}
	var errs []error
	for _, output := range out.files {
		format, file, _ := strings.Cut(output, "=")
		errs = append(errs, r.WriteFile(file, format, style))
	}
	if isTerminal(a.stdout) {
		style.Color = a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"
		style.Width, _, _ = term.GetSize(descriptor(a.stdout))
	}
	errs = append(errs, r.Render(a.stdout, out.format, style))
	// Standard output may be going to a file or a program, where a person would not see these.
	if out.format != "text" {
		for _, problem := range r.Errors {
			fmt.Fprintf(a.stderr, "cattleguard: %s\n", report.Lines(problem.String()))
		}
	}
	return errors.Join(errs...)
}

func descriptor(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		return int(file.Fd())
	}
	return -1
}

func isTerminal(w io.Writer) bool {
	return term.IsTerminal(descriptor(w))
}
