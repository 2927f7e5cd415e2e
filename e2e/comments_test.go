package e2e

import (
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the comments under testdata/fleet")

func unpacked(file string) string {
	return string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(read(file)))))))
}

// Each of these comments was read, and is enough to approve or reject its pull request.
func TestTheCommentsOnAFleetsPullRequests(t *testing.T) {
	t.Parallel()
	comments := must(filepath.Glob("../testdata/fleet/*.md"))
	equal(t, "there are comments", len(comments) > 0, true)
	for _, file := range comments {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			r := newRepository(t).
				write("plan.json", unpacked(strings.TrimSuffix(file, ".md")+".json.gz")).
				write("snapshot.json", unpacked("../testdata/fleet/snapshot.json.gz"))
			got := r.run("check", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", "--format", "markdown", "plan.json")
			// The footer has the snapshot's age.
			comment, _, _ := strings.Cut(got.stdout, "\n<sub>")
			if *update {
				equal(t, "writing the comment", os.WriteFile(file, []byte(comment), 0o644), nil)
			}
			if comment != read(file) {
				t.Errorf("the comment has changed. Run this test with -update, and read the diff. It is now:\n%s", comment)
			}
		})
	}
}

func TestAGrantInNoClusterIsNotFoldedAway(t *testing.T) {
	t.Parallel()
	grant := creation("rancher2_global_role_binding.a", object{"global_role_id": "catalogs-use", "group_principal_id": "okta_group://ops"})
	got := newRepository(t).write("plan.json", madePlan(grant)).run("check", "--format", "markdown", "plan.json")
	unfolded, _, _ := strings.Cut(got.stdout, "<details>")
	contains(t, unfolded, "ops gets global role catalogs-use")
}
