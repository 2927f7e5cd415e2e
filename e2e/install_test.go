package e2e

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func (j *job) install(stage string) stepResult {
	j.t.Helper()
	return j.step(`bash "$GITHUB_ACTION_PATH/scripts/action-install.sh" `+stage, with{"BINARY": j.dir + "/built"})
}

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
			const release = "acme/cattleguard/releases/download/v1.2.3/"
			j.write("cattleguard", "#!/bin/sh\necho released\n").write(release+archive, "").shell("tar -czf " + release + archive + " cattleguard").exits(0)
			packed := j.read(release + archive)
			j.write(release+"checksums.txt", fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(packed)), archive)).write(release+archive, packed+c.damage)
			releases := httptest.NewServer(http.FileServer(http.Dir(j.dir)))
			defer releases.Close()
			maps.Copy(j.env, with{"GITHUB_SERVER_URL": releases.URL, "GITHUB_ACTION_REF": "v9.9.9", "GITHUB_ACTION_REPOSITORY": "acme/outer"})
			j.checkOutAction(c.ref)

			got := j.install("fetch")
			got.exits(0).says(c.says)
			equal(t, "ready", got.outputs["ready"], c.ready)
			contains(t, got.outputs["cache-key"], "cattleguard-linux-amd64-")
			if ran := j.shell(got.outputs["binary"]); (ran.stdout == "released\n") != (c.ready == "true") {
				t.Errorf("the binary printed %q", ran.stdout)
			}
		})
	}
}

// checkOutAction puts this repository where the runner keeps acme/cattleguard@ref.
func (j *job) checkOutAction(ref string) {
	path := filepath.Join(j.t.TempDir(), "_actions/acme/cattleguard", ref)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(must(filepath.Abs("..")), path)); err != nil {
		j.t.Fatal(err)
	}
	maps.Copy(j.env, with{"GITHUB_ACTION_PATH": path, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"})
}

func TestTheCacheKeyFollowsEveryFileInTheBinary(t *testing.T) {
	root := must(filepath.Abs(".."))
	const sources = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	built := strings.Split(strings.TrimSpace(string(must(exec.Command("go", "list", "-deps", "-f", sources, "../cmd/check").Output()))), "\n")
	j := newJob(t)
	j.env["GITHUB_ACTION_PATH"] = j.dir
	j.write("scripts/action-install.sh", read("../scripts/action-install.sh"))
	// One file stands for each kind under each top folder.
	samples := with{}
	for _, file := range append(built, root+"/go.mod", root+"/go.sum") {
		if name := strings.TrimPrefix(file, root+"/"); !strings.Contains(name, "_test.") {
			top, _, _ := strings.Cut(name, "/")
			samples[fmt.Sprint(top, filepath.Ext(name), strings.Contains(name, "/testdata/"))] = name
			j.write(name, "")
		}
	}
	contains(t, fmt.Sprint(samples), ".go", ".rego", ".yaml")
	key := j.install("fetch").outputs["cache-key"]
	for _, name := range samples {
		former := key
		j.write(name, "changed")
		if key = j.install("fetch").outputs["cache-key"]; key == former {
			t.Errorf("a change to %s would restore the old binary; add it to source_digest", name)
		}
	}
}

func TestABuildLeavesTheJobsGoAlone(t *testing.T) {
	needs(t, "curl")
	j := newJob(t)
	j.checkOutAction("main")
	archive := "go" + regexp.MustCompile(`(?m)^go (.*)`).FindStringSubmatch(read("../go.mod"))[1] + ".linux-amd64.tar.gz"
	j.write("go/bin/go", "#!/bin/sh\necho private go $1\n").shell("tar -czf " + archive + " go").exits(0)
	downloads := httptest.NewServer(http.FileServer(http.Dir(j.dir)))
	defer downloads.Close()
	maps.Copy(j.env, with{"CATTLEGUARD_GO_DOWNLOADS": strings.Replace(downloads.URL, "://", "://bob:CANARY@", 1), "GITHUB_PATH": j.dir + "/changes", "GITHUB_ENV": j.dir + "/changes"})

	j.write("changes", "").program("go", "echo go version go1.20.1")
	j.write(archive+".sha256", "0000")
	j.install("build").exits(1).says(downloads.URL, "does not match its checksum")
	j.write(archive+".sha256", fmt.Sprintf("%x", sha256.Sum256([]byte(j.read(archive)))))
	j.install("build").exits(0).says("private go build")
	j.program("go", "echo the job has go1.21.0 $1")
	j.install("build").exits(0).says("the job has go1.21.0 build")
	equal(t, "what later steps get", j.read("changes"), "")
}

func TestTheActionUsesOnlyPinnedActions(t *testing.T) {
	text := read("../action.yml")
	pinned := regexp.MustCompile(`uses: actions/cache/\w+@[0-9a-f]{40} # v`).FindAllString(text, -1)
	equal(t, "pinned actions", len(pinned), strings.Count(text, "uses:"))
}
