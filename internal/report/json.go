package report

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const maxReportBytes = 256 << 20

// JSON leaves these as they are, and a CI runner or a terminal would act on them.
var unsafeInLog = regexp.MustCompile(`##(?:vso)?\[|[\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{2028}-\x{202e}\x{2066}-\x{2069}]`)

// WriteJSON writes indented JSON that is safe to print in a CI log. Nil lists come out as [].
func WriteJSON(w io.Writer, value any) error {
	encoded, err := json.Marshal(value, json.Deterministic(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	encoded = unsafeInLog.ReplaceAllFunc(encoded, func(found []byte) []byte {
		characters := []rune(string(found))
		return fmt.Appendf(nil, `\u%04x%s`, characters[0], string(characters[1:]))
	})
	_, err = w.Write(append(encoded, '\n'))
	return err
}

// Load reads a JSON report.
func Load(r io.Reader) (*Report, error) {
	data, err := textio.ReadAll(r, maxReportBytes)
	if err != nil {
		return nil, err
	}
	var loaded Report
	err = json.Unmarshal(data, &loaded, textio.Lenient)
	switch {
	case loaded.Verdict == "":
		return nil, errors.New("this is not a cattleguard report; make one with `cattleguard check --format json`")
	case loaded.Version != Version:
		return nil, fmt.Errorf("report format %d is not one that this release reads (%d); upgrade cattleguard", loaded.Version, Version)
	case err != nil || loaded.Findings == nil || loaded.Unverified == nil:
		return nil, errors.New("the report is cut off or damaged")
	case len(loaded.Plans)+len(loaded.Errors) == 0:
		return nil, errors.New("the report has no plan in it, so nothing was checked")
	case slices.ContainsFunc(loaded.Findings, func(finding Finding) bool { return finding.Severity.rank() < 0 }):
		return nil, errors.New("the report has a finding whose severity is not error, warning or note")
	}
	return &loaded, loaded.checkVerdict()
}

// checkVerdict refuses a report whose entries no longer add up to its verdict.
func (r *Report) checkVerdict() error {
	stated := r.Verdict
	if r.Finish(); r.Verdict != stated {
		return fmt.Errorf("the report's verdict is %.20q, but its entries give %q", stated, r.Verdict)
	}
	return nil
}
