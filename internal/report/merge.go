package report

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/cattleguard/cattleguard/internal/files"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// MergeFiles joins JSON reports into one. Fewer than expected is an error: a job that died left none.
func MergeFiles(patterns []string, expected int, stdin io.Reader) *Report {
	merged := &Report{}
	fail := func(file string, err error) {
		merged.Errors = append(merged.Errors, Problem{File: filepath.ToSlash(file), Message: err.Error()})
	}
	opened, subjects, copies := map[string]bool{}, map[string]bool{}, 0
	for _, pattern := range patterns {
		names, err := files.Glob(pattern)
		if err != nil {
			fail(pattern, err)
		}
		for _, name := range names {
			if opened[filepath.Clean(name)] {
				continue
			}
			opened[filepath.Clean(name)] = true
			loaded, err := LoadFile(name, stdin)
			if err != nil {
				fail(name, err)
				continue
			}
			if loaded.repeats(subjects) {
				copies++
				loaded.Plans, loaded.Changes, loaded.Clusters = nil, nil, nil
			}
			merged.Merge(loaded)
		}
	}
	if found := len(opened) - copies; found < expected {
		why := "a job failed before it could check its plan"
		if copies > 0 {
			why = Plural(copies, "more file") + " only repeated another's plans"
		}
		fail("", fmt.Errorf("found %d of %d reports; %s", found, expected, why))
	}
	return merged
}

// repeats adds the report's plans to seen, and is true if all of them were there already.
func (r *Report) repeats(seen map[string]bool) bool {
	repeated := len(r.Plans) > 0
	var subjects []string
	for _, p := range r.Plans {
		subject := fmt.Sprintf("%q %q %s", p.Stack, p.Live.Server, p.ID)
		// The first release gave plans no id.
		if p.ID == "" {
			subject += fmt.Sprintf("%q %s %d", p.File, p.PlannedAt, p.Changes)
		}
		repeated, subjects = repeated && seen[subject], append(subjects, subject)
	}
	for _, subject := range subjects {
		seen[subject] = true
	}
	return repeated
}

// LoadFile reads the JSON report in a file, or with "-" in stdin.
func LoadFile(name string, stdin io.Reader) (*Report, error) {
	if name == files.Stdin {
		return Load(stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, textio.Cause(err)
	}
	defer file.Close()
	return Load(file)
}

// Merge adds another run's report to r. Each entry keeps whether it blocks.
func (r *Report) Merge(other *Report) {
	r.Plans = append(r.Plans, other.Plans...)
	r.Clusters = append(r.Clusters, other.Clusters...)
	r.Changes = append(r.Changes, other.Changes...)
	r.Findings = append(r.Findings, other.Findings...)
	r.Unverified = append(r.Unverified, other.Unverified...)
	r.Waived = append(r.Waived, other.Waived...)
	r.Unplanned = append(r.Unplanned, other.Unplanned...)
	r.Errors = append(r.Errors, other.Errors...)
	r.Rules = append(r.Rules, other.Rules...)
	// A waiver that one job had no use for may have served another.
	r.Notices = slices.DeleteFunc(append(r.Notices, other.Notices...), func(notice Notice) bool {
		return notice.Kind == UnusedWaiver && slices.ContainsFunc(r.Waived, func(w Waived) bool { return w.WaivedAt == notice.Location })
	})
}
