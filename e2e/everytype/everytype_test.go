// Package everytype checks plans that create, edit, replace and delete every type in the provider's schema.
// It asks for no verdict, only for a whole report. `go test -artifacts` keeps the plans and the reports.
package everytype

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/cli"
	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

func TestEveryTypeGetsAWholeReport(t *testing.T) {
	for _, state := range []state{plausible, null, unknown, sensitive} {
		// The other formats only say again what the JSON has, and take long for thousands of findings.
		formats := []string{"json"}
		if state == plausible {
			formats = report.Formats
		}
		t.Run(string(state)+"/offline", func(t *testing.T) {
			t.Parallel()
			resources := slices.DeleteFunc(everyResource(state), func(r resource) bool { return r.target.isShare() })
			expectWholeReport(t, resources, check(t, planOf(t, resources), formats, nil))
		})
		t.Run(string(state)+"/live", func(t *testing.T) {
			t.Parallel()
			resources := everyResource(state)
			server := ranchertest.Start(t, liveStateOf(resources))
			server.PageSize = 10_000
			expectWholeReport(t, resources, check(t, planOf(t, resources), formats, server.Env()))
		})
	}
}

// check runs the command in this process, and returns what it wrote in each format.
func check(t *testing.T, plan []byte, formats []string, env map[string]string) map[string][]byte {
	dir := t.ArtifactDir()
	planFile := filepath.Join(dir, "plan.json")
	if err := os.WriteFile(planFile, plan, 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{"check", planFile, "--timeout", "5m", "--policy-timeout", "5m"}
	for _, format := range formats {
		args = append(args, "--output", format+"="+filepath.Join(dir, "report."+format))
	}
	var terminal bytes.Buffer
	cli.Run(args, nil, &terminal, &terminal, func(name string) string { return env[name] })

	outputs := map[string][]byte{"terminal": terminal.Bytes()}
	for _, format := range formats {
		written, err := os.ReadFile(filepath.Join(dir, "report."+format))
		if err != nil {
			t.Fatalf("there is no report: %.500s", terminal.String())
		}
		outputs[format] = written
	}
	return outputs
}

func expectWholeReport(t *testing.T, resources []resource, outputs map[string][]byte) {
	loaded, err := report.Load(bytes.NewReader(outputs["json"]))
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range loaded.Errors {
		t.Errorf("the run failed: %s", problem.Message)
	}
	expectEveryChange(t, resources, loaded)
	for text, fault := range map[string]string{"<undefined>": "prints an undefined value", secretWord: "prints a sensitive text"} {
		if blameEntries(t, outputs["json"], text, fault) {
			continue
		}
		for format, output := range outputs {
			if at := bytes.Index(output, []byte(text)); at >= 0 {
				t.Errorf("the %s output %s: %.200s", format, fault, output[max(at-100, 0):])
			}
		}
	}
	// Machines are counted also where a pool's quantity is marked.
	blameEntries(t, machineCounts.ReplaceAll(outputs["json"], []byte(`"$1": 0`)), secretDigits, "prints a sensitive number")
}

var machineCounts = regexp.MustCompile(`"(size|added|removed|rebuilt|restarted)": \d+`)

func expectEveryChange(t *testing.T, resources []resource, loaded *report.Report) {
	accounted := map[string]bool{}
	for _, change := range loaded.Changes {
		accounted[change.Address] = true
	}
	var missing []string
	for _, r := range resources {
		if !accounted[r.address()] {
			missing = append(missing, r.address())
		}
	}
	if len(missing) > 0 {
		t.Errorf("%d of %d changes are not in the report, such as %s", len(missing), len(resources), missing[0])
	}
}

// blameEntries reports the first entry of each rule that holds text.
func blameEntries(t *testing.T, written []byte, text, fault string) (found bool) {
	if !bytes.Contains(written, []byte(text)) {
		return false
	}
	var lists struct{ Findings, Unverified, Changes, Clusters []json.RawMessage }
	if err := json.Unmarshal(written, &lists); err != nil {
		t.Fatal(err)
	}
	blamed := map[string]bool{}
	for list, entries := range map[string][]json.RawMessage{
		"findings": lists.Findings, "unverified": lists.Unverified, "changes": lists.Changes, "clusters": lists.Clusters,
	} {
		for _, entry := range entries {
			line := lineWith(string(entry), text)
			var subject report.Subject
			if line == "" || json.Unmarshal(entry, &subject) != nil || blamed[list+subject.Rule] {
				continue
			}
			blamed[list+subject.Rule] = true
			t.Errorf("%s: %s %s, for %s:\n%.400s", list, subject.Rule, fault, subject.Address, line)
		}
	}
	return len(blamed) > 0
}

func lineWith(lines, text string) string {
	for line := range strings.Lines(lines) {
		if strings.Contains(line, text) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
