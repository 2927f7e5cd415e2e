package e2e

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
)

func TestTheActionTakesOnlyAChecksummedRelease(t *testing.T) {
	needs(t, "curl")
	const archive = "cattleguard_linux_amd64.tar.gz"
	for name, c := range map[string]struct{ ref, damage, ready, says string }{
		"a release":         {"v1.2.3", "", "true", ""},
		"a damaged archive": {"v1.2.3", "x", "false", "does not match its checksum"},
		"a tag without one": {"v1.2.4", "", "false", "building from source"},
		"a branch":          {"main", "", "false", ""},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t)
			j.program("go", "echo go version go1.20.1")
			const release = "acme/cattleguard/releases/download/v1.2.3/"
			j.write("cattleguard", "#!/bin/sh\necho released\n").write(release+archive, "").shell("tar -czf " + release + archive + " cattleguard").exits(0)
			packed := j.read(release + archive)
			j.write(release+"checksums.txt", fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(packed)), archive)).write(release+archive, packed+c.damage)
			releases := httptest.NewServer(http.FileServer(http.Dir(j.dir)))
			defer releases.Close()
			maps.Copy(j.env, with{"GITHUB_SERVER_URL": releases.URL, "GITHUB_ACTION_PATH": must(filepath.Abs("..")), "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"})

			got := j.step("install", with{"github.action_repository": "acme/cattleguard", "github.action_ref": c.ref})
			got.exits(0).says(c.says)
			equal(t, "ready", got.outputs["ready"], c.ready)
			equal(t, "has a Go that can fetch its successor", got.outputs["has-go"], "false")
			contains(t, got.outputs["cache-key"], "cattleguard-linux-amd64-")
			if ran := j.shell(got.outputs["binary"]); (ran.stdout == "released\n") != (c.ready == "true") {
				t.Errorf("the binary printed %q", ran.stdout)
			}
		})
	}
}
