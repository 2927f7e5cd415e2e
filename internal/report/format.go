package report

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// Formats lists the names that Render takes.
var Formats = []string{"text", "json", "markdown", "sarif", "junit"}

// Style is how to write a report; what it says is in the Report.
type Style struct {
	Now   time.Time
	Color bool
	// Width is the terminal's, or 0 to wrap nothing.
	Width int
	// ToolVersion is cattleguard's own.
	ToolVersion string
	// SourceURL, with a file's path after it, links to that file. RunURL links to the CI run.
	SourceURL, RunURL string
	// Commit is the one that was checked.
	Commit string
	// MaxBytes limits markdown; 0 means CommentLimit.
	MaxBytes int
}

// Render writes the report in one of Formats.
func (r *Report) Render(w io.Writer, format string, style Style) (err error) {
	switch format {
	case "text":
		_, err = io.WriteString(w, r.Text(style))
	case "markdown":
		_, err = io.WriteString(w, r.Markdown(style))
	case "json":
		err = WriteJSON(w, r)
	case "sarif":
		err = WriteJSON(w, r.sarif(style))
	case "junit":
		err = r.writeJUnit(w)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	return err
}

// WriteFile is Render to a file, whose folder it makes if need be.
func (r *Report) WriteFile(name, format string, style Style) error {
	var content bytes.Buffer
	if err := r.Render(&content, format, style); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content.Bytes(), 0o644)
}
