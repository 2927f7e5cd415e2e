//go:build live && linux

package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/cattleguard/cattleguard/live/flags/draw"
)

// bench is the folder of binaries.
type bench struct {
	folder string
	proven map[string]bool // the binaries that have come up with no drawn flags
}

func (b bench) binary(component, minor string) string {
	return filepath.Join(b.folder, minor, "bin", component)
}

// helps gives each binary's help, by component and minor version.
func (b bench) helps(ctx context.Context) (map[string]map[string]draw.Help, error) {
	helps := map[string]map[string]draw.Help{}
	for _, component := range draw.Components {
		binaries, err := filepath.Glob(b.binary(component, "1.*"))
		if err != nil {
			return nil, err
		}
		for _, binary := range binaries {
			printed, err := inSandbox(ctx, job{Binary: binary, Help: true})
			if err != nil {
				return nil, err
			}
			if helps[component] == nil {
				helps[component] = map[string]draw.Help{}
			}
			helps[component][filepath.Base(filepath.Dir(filepath.Dir(binary)))] = draw.ReadHelp(component, printed.Said)
		}
	}
	if len(helps) == 0 {
		return nil, fmt.Errorf("there is no binary such as %s", b.binary("kubelet", "1.32"))
	}
	return helps, nil
}

// start tries a component with flags. A refusal counts only if the same binary comes up without them.
func (b bench) start(ctx context.Context, component, minor string, flags []string) (draw.Outcome, error) {
	binary := b.binary(component, minor)
	outcome, err := inSandbox(ctx, job{Binary: binary, Flags: flags})
	if err == nil && !outcome.Started && !b.proven[binary] {
		var plain draw.Outcome
		if plain, err = inSandbox(ctx, job{Binary: binary}); err == nil && !plain.Started {
			err = fmt.Errorf("%s does not come up even without drawn flags: %s", binary, plain.Said)
		}
	}
	b.proven[binary] = err == nil
	return outcome, err
}
