package stack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/source"
)

const showTimeout = 5 * time.Minute

// convert reads a saved plan. Neither tool reads the other's, so both are tried, the one
// that wrote the lock file first.
func (r Reader) convert(ctx context.Context, file string, module *source.Module, lock source.Lock) ([]*plan.Plan, error) {
	tools := []string{"terraform", "tofu"}
	if lock.OpenTofu {
		slices.Reverse(tools)
	}
	if r.Terraform != "" {
		tools = []string{r.Terraform}
	}
	var failures []error
	for _, tool := range tools {
		path, err := exec.LookPath(tool)
		if err != nil {
			continue
		}
		converted, err := show(ctx, path, file, module.Dir)
		if err == nil {
			return plan.Read(bytes.NewReader(converted), r.Options)
		}
		failures = append(failures, fmt.Errorf("`%s show -json` failed in %s (%w)", tool, module.Stack, err))
	}
	if len(failures) == 0 {
		return nil, fmt.Errorf("%w, or put %s on the PATH", plan.ErrBinary, strings.Join(tools, " or "))
	}
	return nil, fmt.Errorf("%w; it must run in the initialised root module, which --source names", errors.Join(failures...))
}

// decrypt has OpenTofu read an encrypted plan, which works where it has the key.
func (r Reader) decrypt(ctx context.Context, file string, module *source.Module) ([]*plan.Plan, error) {
	tool := cmp.Or(r.Terraform, "tofu")
	path, err := exec.LookPath(tool)
	if err != nil {
		return nil, fmt.Errorf("%w, or put %s on the PATH", plan.ErrEncrypted, tool)
	}
	converted, err := show(ctx, path, file, module.Dir)
	if err != nil {
		return nil, fmt.Errorf("%w; `%s show -json` failed in %s (%w)", plan.ErrEncrypted, tool, module.Stack, err)
	}
	return plan.Read(bytes.NewReader(converted), r.Options)
}

// Only the summary is quoted: the rest of a diagnostic can show source code, and so a secret.
var diagnosticSummary = regexp.MustCompile(`(?m)^Error: (.{1,200})`)

func show(ctx context.Context, tool, file, dir string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, showTimeout)
	defer cancel()
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if tool, err = filepath.Abs(tool); err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, tool, "show", "-json", file)
	command.Dir = dir
	command.Env = append(command.Environ(), "TF_CLI_ARGS_show=-no-color", "CHECKPOINT_DISABLE=1")
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if summary := diagnosticSummary.FindSubmatch(exit.Stderr); summary != nil {
			return nil, errors.New(strings.TrimSpace(string(summary[1])))
		}
	}
	return output, err
}
