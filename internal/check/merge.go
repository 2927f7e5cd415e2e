package check

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/cattleguard/cattleguard/internal/report"
	"github.com/cattleguard/cattleguard/internal/textio"
)

// Merge joins JSON reports into one. Fewer than expected is an error: a job that died left none.
func Merge(patterns []string, expected int, gate report.Gate, stdin io.Reader) *report.Report {
	merged := &report.Report{}
	fail := func(file string, err error) {
		merged.Errors = append(merged.Errors, report.Problem{File: filepath.ToSlash(file), Message: err.Error()})
	}
	seen := map[string]bool{}
	for _, pattern := range patterns {
		files, err := Glob(pattern)
		if err != nil {
			fail(pattern, err)
		}
		for _, file := range files {
			if seen[filepath.Clean(file)] {
				continue
			}
			seen[filepath.Clean(file)] = true
			if loaded, err := loadReport(file, stdin); err != nil {
				fail(file, err)
			} else {
				merged.Merge(loaded)
			}
		}
	}
	if len(seen) < expected {
		fail("", fmt.Errorf("found %d of %d reports; a job failed before it could check its plan", len(seen), expected))
	}
	gate.Apply(merged)
	return merged
}

func loadReport(name string, stdin io.Reader) (*report.Report, error) {
	if name == stdinName {
		return report.Load(stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, textio.Cause(err)
	}
	defer file.Close()
	return report.Load(file)
}
