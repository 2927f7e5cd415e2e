package e2e

import (
	"os"
	"strings"
	"testing"
)

// shows requires what a page quotes from a report. The page cuts with "…", and may wrap its lines.
func (r result) shows(quotations ...string) {
	r.t.Helper()
	for _, quotation := range quotations {
		for piece := range strings.SplitSeq(quotation, "…") {
			contains(r.t, strings.Join(strings.Fields(r.stdout), " "), strings.Join(strings.Fields(piece), " "))
		}
	}
}

// The guide's other steps need a real server: live/guide runs them all.
func TestTheGuidesWorkedReport(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	if err := os.CopyFS(r.dir+"/examples/guide", os.DirFS("../examples/guide")); err != nil {
		t.Fatal(err)
	}
	r.env["CATTLEGUARD"] = r.dir
	reading, waiving := blocks("docs/guide.md", "2. Read a report"), blocks("docs/guide.md", "3. Accept what is intended")
	r.shell(reading[0]).exits(1).shows(reading[1:]...)
	r.shell("cattleguard explain namespace-deleted").exits(0)

	r.dir += "/examples/guide"
	r.shell(waiving[0]).exits(0).shows(waiving[1])
	check := []string{"check", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", "plan.json"}
	r.run(append(check, "--strict")...).exits(2)

	snapshot := r.read("snapshot.json")
	const claim = `"invoices/invoices-db": {`
	r.write("snapshot.json", strings.Replace(snapshot, claim, `"invoices/scans": {"metadata": {"name": "scans", "namespace": "invoices"}}, `+claim, 1))
	r.run(check...).exits(1).says("2 volume claims")

	r.write("snapshot.json", snapshot).shell(waiving[2]).exits(0)
}
