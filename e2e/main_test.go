// Package e2e runs the built binary as people and CI runners do.
package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	// The import makes Go's test cache notice changes to the binary's source.
	_ "github.com/cattleguard/cattleguard/internal/cli"
	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

var binary string

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "cattleguard-e2e-"))
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "cattleguard")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags", "-s -w", "-o", binary, "../cmd/check")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	// A test often waits for a server's timeout or for git, so more run at once than there are processors.
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0)))
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(file string) string { return string(must(os.ReadFile(file))) }

func planOf(name string) string { return read("../testdata/cases/" + name + "/plan.json") }

var recorded = sync.OnceValue(func() ranchertest.Lists { return must(ranchertest.Recorded("../testdata/rancher.json.gz")) })

// repository is a user's checkout, and the environment that commands in it get.
type repository struct {
	t     *testing.T
	dir   string
	env   map[string]string
	stdin string
}

func newRepository(t *testing.T) *repository {
	r := &repository{t: t, dir: must(filepath.EvalSymlinks(t.TempDir())), env: map[string]string{
		"PATH": filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME": t.TempDir(),
	}}
	// To cattleguard, this is what marks a repository's root.
	return r.write(".git/description", "")
}

// connect gives the repository the recorded server.
func (r *repository) connect() *ranchertest.Server {
	server := ranchertest.Start(r.t, recorded())
	maps.Copy(r.env, server.Env())
	return server
}

// stack puts a recorded case's configuration and plan in dir.
func (r *repository) stack(dir, name string) *repository {
	target := filepath.Join(r.dir, dir)
	if err := errors.Join(os.RemoveAll(target), os.CopyFS(target, os.DirFS("../testdata/cases/"+name)), os.Remove(filepath.Join(target, "case.json"))); err != nil {
		r.t.Fatal(err)
	}
	return r
}

func (r *repository) write(name, content string) *repository {
	file := filepath.Join(r.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(content), 0o755)); err != nil {
		r.t.Fatal(err)
	}
	return r
}

func (r *repository) read(name string) string { return read(filepath.Join(r.dir, name)) }

// program puts a shell script on the PATH.
func (r *repository) program(name, script string) {
	r.write(".bin/"+name, "#!/bin/sh\n"+script+"\n")
	r.env["PATH"] = filepath.Join(r.dir, ".bin") + string(os.PathListSeparator) + r.env["PATH"]
}

func needs(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
}

func (r *repository) git(args ...string) string {
	r.t.Helper()
	needs(r.t, "git")
	args = append([]string{"-c", "user.name=test", "-c", "user.email=test@example.test"}, args...)
	return strings.TrimSpace(r.exec("git", args...).exits(0).stdout)
}

func (r *repository) commit() string {
	r.git("init", "--quiet")
	r.git("add", "--all")
	r.git("commit", "--quiet", "--allow-empty", "--message", "Change")
	return r.git("rev-parse", "HEAD")
}

func (r *repository) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stdin = r.dir, strings.NewReader(r.stdin)
	for name, value := range r.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

func (r *repository) exec(program string, args ...string) result {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := r.command(ctx, program, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil || ctx.Err() != nil {
		r.t.Fatalf("%s %v: %v", program, args, err)
	}
	return result{r.t, command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// run runs cattleguard. Every planted secret holds CANARY, so no run may print that.
func (r *repository) run(args ...string) result {
	r.t.Helper()
	return r.exec(binary, args...).lacks("CANARY")
}

func (r *repository) check(args ...string) (result, report.Report) {
	r.t.Helper()
	got := r.run(append([]string{"check", "--format", "json"}, args...)...)
	return got, got.report()
}

func (r *repository) shell(script string) result {
	r.t.Helper()
	return r.exec("bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", script).lacks("CANARY")
}

type result struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

func (r result) exits(code int) result {
	r.t.Helper()
	if r.code != code {
		r.t.Fatalf("exit %d, want %d\n%s%s", r.code, code, r.stdout, r.stderr)
	}
	return r
}

func (r result) says(pieces ...string) result {
	r.t.Helper()
	contains(r.t, r.stdout+r.stderr, pieces...)
	return r
}

func (r result) lacks(pieces ...string) result {
	r.t.Helper()
	lacks(r.t, r.stdout+r.stderr, pieces...)
	return r
}

func (r result) report() (parsed report.Report) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.stdout), &parsed); err != nil {
		r.t.Fatalf("no JSON report: %v\n%s%s", err, r.stdout, r.stderr)
	}
	return parsed
}

func contains(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("%q is missing from:\n%s", piece, report.Clip(text, 6000))
		}
	}
}

func lacks(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if at := strings.Index(text, piece); at >= 0 {
			t.Errorf("%q must not be in:\n…%s", piece, report.Clip(text[max(at-300, 0):], 600))
		}
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// outcome sums a report up as its verdict, then "severity:rule" and "unverified:code" in order.
func outcome(r report.Report) string {
	parts := []string{string(r.Verdict)}
	for _, finding := range r.Findings {
		parts = append(parts, string(finding.Severity)+":"+finding.Rule)
	}
	for _, check := range r.Unverified {
		if entry := "unverified:" + check.Code; !check.Advisory && parts[len(parts)-1] != entry {
			parts = append(parts, entry)
		}
	}
	for _, waived := range r.Waived {
		parts = append(parts, "waived:"+waived.Rule)
	}
	return strings.Join(parts, " ")
}
