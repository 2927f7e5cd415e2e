package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/cattleguard/cattleguard/internal/config"
	"github.com/cattleguard/cattleguard/internal/policy"
	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/source"
)

// loadLibrary loads the rules that run. On a pull request those are the base commit's, though the
// request's own must compile too: merging a broken policy would stop every later run.
func (r *run) loadLibrary() (err error) {
	if r.Base == nil {
		r.library, err = LoadLibrary(Disk{}, r.Policies)
		r.proposed = r.library
		return err
	}
	var onDisk, onBase []string
	for _, dir := range r.Policies {
		proposed, diskErr := ReadPolicies(Disk{}, []string{dir})
		trusted, baseErr := ReadPolicies(r.Base, []string{dir})
		if baseErr != nil && !isMissing(baseErr) {
			return fmt.Errorf("policies: %w", baseErr)
		}
		if !isMissing(diskErr) || baseErr != nil {
			onDisk = append(onDisk, dir)
		}
		if baseErr == nil && len(trusted[0].Files) > 0 {
			onBase = append(onBase, dir)
		}
		if !reflect.DeepEqual(proposed, trusted) {
			r.notice(report.NotYetActive, report.Location{File: dir}, "this pull request changes policies; the base commit's ran, and these take effect once merged")
		}
	}
	if r.proposed, err = LoadLibrary(Disk{}, onDisk); err != nil {
		return err
	}
	r.library, err = LoadLibrary(r.Base, onBase)
	return err
}

// configFile is the nearest configuration that a stack has. With none, its path is empty.
type configFile struct {
	path string
	text []byte
	err  error
}

// configFor returns the settings for a module's stack, or nil after reporting why there are none.
func (r *run) configFor(module *source.Module) *config.Config {
	candidates := r.configCandidates(module)
	onDisk := firstFile(Disk{}, candidates)
	onBase := onDisk
	if r.Base != nil {
		onBase = firstFile(r.Base, candidates)
	}
	// Stacks that share a file share its waivers, so that one stack's use counts for all.
	key := onDisk.path + "\x00" + onBase.path
	if known := r.configs[key]; known != nil {
		return known
	}
	fail := func(path string, err error) *config.Config {
		r.fail(module.Relative(path), err)
		return nil
	}
	settings, err := onDisk.parse(r.proposed, module)
	if err != nil {
		return fail(onDisk.path, err)
	}
	if r.Config != "" && onDisk.path+onBase.path == "" {
		return fail(r.Config, errors.New("no such file"))
	}
	if r.Base != nil {
		proposed := settings
		if settings, err = onBase.parse(r.library, module); err != nil {
			return fail(onBase.path, fmt.Errorf("on the base commit: %w", err))
		}
		r.admitWaivers(settings, proposed, report.Location{File: module.Relative(cmp.Or(onDisk.path, onBase.path))})
	}
	r.configs[key] = settings
	return settings
}

func (r *run) configCandidates(module *source.Module) []string {
	if r.Config != "" {
		return []string{r.Config}
	}
	dirs := module.Ancestors()
	// A plan that was saved outside the repository goes by the working directory.
	if !slices.Contains(dirs, module.Root) {
		dirs = append(dirs, source.Open(".").Ancestors()...)
	}
	var candidates []string
	for _, dir := range dirs {
		candidates = append(candidates, filepath.Join(dir, config.FileName), filepath.Join(dir, ".cattleguard.yml"))
	}
	return candidates
}

func firstFile(files Files, candidates []string) configFile {
	for _, path := range candidates {
		if text, err := files.Read(path); !isMissing(err) {
			return configFile{path, text, err}
		}
	}
	return configFile{}
}

func (f configFile) parse(library *policy.Library, module *source.Module) (*config.Config, error) {
	if f.path == "" || f.err != nil {
		return &config.Config{}, f.err
	}
	rules := config.Rules{IDs: library.IDs()}
	for _, rule := range library.Rules {
		if rule.AlwaysBlocks {
			rules.Fixed = append(rules.Fixed, rule.ID)
		}
	}
	return config.Parse(module.Relative(f.path), f.text, rules)
}

// admitWaivers lets a pull request add waivers that are tied to one finding each. Anything wider
// waits until it is merged.
func (r *run) admitWaivers(trusted, proposed *config.Config, file report.Location) {
	waiting := !maps.Equal(trusted.Severities, proposed.Severities)
	for _, waiver := range proposed.Waivers {
		switch {
		case slices.ContainsFunc(trusted.Waivers, func(known *config.Waiver) bool { return known.Terms == waiver.Terms }):
		case waiver.Fingerprint != "":
			waiver.Added = true
			trusted.Waivers = append(trusted.Waivers, waiver)
		default:
			waiting = true
		}
	}
	if waiting {
		r.notice(report.NotYetActive, file, "this pull request changes severities, or waivers without a fingerprint; they take effect once merged")
	}
}
