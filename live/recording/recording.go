// Package recording keeps what the live suite saw, so that tests and documentation can use it with no server.
package recording

import (
	"encoding/json"

	"github.com/cattleguard/cattleguard/live/outcome"
	"github.com/cattleguard/cattleguard/live/scenario"
)

// Folder holds the recordings, from the repository's root.
const Folder = "testdata/live"

// Recording is one run of a scenario, in which it, the report and the apply agreed.
type Recording struct {
	Scenario string           `json:"scenario"`
	Variant  scenario.Variant `json:"variant"`
	// RunName is what the run called its objects.
	RunName  string   `json:"run_name"`
	Versions Versions `json:"versions"`
	// Unfixed is the check that printed Paste. Only a fixed run has them.
	Unfixed *Check         `json:"unfixed,omitempty"`
	Paste   scenario.Paste `json:"paste,omitzero"`
	// Applied is the check of the plan that gave Outcome.
	Applied Check           `json:"applied"`
	Outcome outcome.Outcome `json:"outcome"`
}

// Versions are those of the programs in a run, as in "v2.13.0", "13.1.4" and "Terraform 1.15.5".
type Versions struct {
	Server    string `json:"server"`
	Provider  string `json:"provider"`
	Terraform string `json:"terraform"`
}

// Check is all that the checker reads for one plan.
type Check struct {
	Plan json.RawMessage `json:"plan"`
	// Files are the configuration and its lock file, by their paths in the root module.
	Files map[string]string `json:"files"`
	// Answers are the server's, by path and query, and then by the Accept header if that asks for more than plain JSON.
	Answers map[string]Answer `json:"answers"`
}

// Answer is a response of the server.
type Answer struct {
	Status      int    `json:"status"`
	ContentType string `json:"content_type,omitempty"`
	// Body is the response's bytes when joined. Each object of a list is a piece, so that recordings can share it.
	Body []string `json:"body"`
	// Base64 marks a body that is not text, such as a chart's archive. JSON could not hold its bytes.
	Base64 bool `json:"base64,omitempty"`
}

func (r *Recording) checks() []*Check {
	if r.Unfixed == nil {
		return []*Check{&r.Applied}
	}
	return []*Check{r.Unfixed, &r.Applied}
}
