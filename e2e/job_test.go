package e2e

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

// job runs `cattleguard action` with the variables that GitHub's runner sets, on a pull request unless a test
// changes the event. action.yml and the example workflows are tested under act, in workflows_test.go.
type job struct {
	*repository
	github  *fakeGitHub
	rancher *ranchertest.Server
	event   object
	base    string
	runs    int
	// matrixJobs is the size of the matrix that the job is in, if any.
	matrixJobs int
}

type with = map[string]string

func newJob(t *testing.T) *job {
	j := &job{repository: newRepository(t), github: startGitHub(t), rancher: ranchertest.Start(t, recorded())}
	maps.Copy(j.env, map[string]string{
		"GITHUB_API_URL": j.github.URL + "/api/v3", "GITHUB_GRAPHQL_URL": j.github.URL + "/api/graphql",
		"GITHUB_SERVER_URL": "https://github.example.test", "GITHUB_REPOSITORY": "acme/infra", "GITHUB_WORKSPACE": j.dir,
		"GITHUB_EVENT_NAME": "pull_request", "GITHUB_WORKFLOW": "rancher", "GITHUB_JOB": "check", "RUNNER_TEMP": t.TempDir(),
	})
	j.base = j.commit()
	return j
}

// push commits the work tree as the pull request's new head.
func (j *job) push() *job {
	j.github.head = j.commit()
	j.env["GITHUB_SHA"] = j.github.head
	j.event = j.pullRequestFrom("acme/infra")
	return j
}

func (j *job) pullRequestFrom(repository string) object {
	return object{"pull_request": object{
		"number": 7, "user": user{"author"}, "base": object{"sha": j.base}, "head": object{"sha": j.github.head, "repo": object{"full_name": repository}},
	}}
}

type stepResult struct {
	result
	outputs map[string]string
	summary string
}

// action runs the Action with the recorded server and every plan under envs/, unless inputs say otherwise.
func (j *job) action(inputs with) stepResult {
	j.t.Helper()
	given := with{"plans": "envs/*/plan.json", "rancher-url": j.rancher.URL, "rancher-token": ranchertest.Token, "github-token": githubToken}
	maps.Copy(given, inputs)
	env := with{"CATTLEGUARD_MATRIX_JOBS": strconv.Itoa(j.matrixJobs)}
	for name, value := range given {
		env[inputVariable(name)] = value
	}
	got := j.step("cattleguard action", env)
	for _, posted := range j.github.comments {
		lacks(j.t, posted.Body, "CANARY")
	}
	return got
}

func inputVariable(input string) string {
	return "INPUT_" + strings.ToUpper(strings.ReplaceAll(input, "-", "_"))
}

var outputEntry = regexp.MustCompile(`(?m)^([\w-]+)(?:=(.*)|<<.*\n(.*)\n.*)$`)

// step runs a command with the runner's files, and reads what it wrote to them.
func (j *job) step(command string, env with) stepResult {
	j.t.Helper()
	j.runs++
	files, shell := j.t.TempDir(), *j.repository
	shell.env = maps.Clone(j.env)
	for name, content := range map[string][]byte{"GITHUB_OUTPUT": nil, "GITHUB_STEP_SUMMARY": nil, "GITHUB_EVENT_PATH": must(json.Marshal(j.event))} {
		if _, set := shell.env[name]; !set {
			shell.env[name] = filepath.Join(files, name)
		}
		if err := os.WriteFile(filepath.Join(files, name), content, 0o600); err != nil {
			j.t.Fatal(err)
		}
	}
	shell.env["GITHUB_RUN_ID"] = strconv.Itoa(100 + j.runs)
	maps.Copy(shell.env, env)
	got := stepResult{shell.shell(command), with{}, read(filepath.Join(files, "GITHUB_STEP_SUMMARY"))}
	for _, entry := range outputEntry.FindAllStringSubmatch(read(filepath.Join(files, "GITHUB_OUTPUT")), -1) {
		got.outputs[entry[1]] = entry[2] + entry[3]
	}
	lacks(j.t, got.summary, "CANARY")
	return got
}

// comment returns the pull request's only comment.
func (j *job) comment() string {
	j.t.Helper()
	if len(j.github.comments) != 1 {
		j.t.Fatalf("the pull request has %d comments, want 1", len(j.github.comments))
	}
	return j.github.comments[0].Body
}

// commands lists the lines that the runner would act on.
func (s stepResult) commands() (lines []string) {
	for line := range strings.Lines(strings.ReplaceAll(s.stdout+s.stderr, "\r", "\n")) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
			lines = append(lines, line)
		}
	}
	return lines
}
