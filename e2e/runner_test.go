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

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

type actionStep struct {
	ID, Run string
	Env     map[string]string
}

type actionFile struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]struct{ Value string }
	Runs    struct{ Steps []actionStep }
}

func readAction() (action actionFile) {
	if err := yaml.Unmarshal([]byte(read("../action.yml")), &action); err != nil {
		panic(err)
	}
	return action
}

var expression = regexp.MustCompile(`\$\{\{ (.+?) \}\}`)

// job plays GitHub's runner for action.yml, on a pull request unless a test changes the event.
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
	action := readAction()
	values := with{"github.token": githubToken, "steps.install.outputs.binary": binary, "strategy.job-total": strconv.Itoa(max(j.matrixJobs, 1))}
	given := with{"plans": "envs/*/plan.json", "rancher-url": j.rancher.URL, "rancher-token": ranchertest.Token}
	maps.Copy(given, inputs)
	for name, input := range action.Inputs {
		values["inputs."+name] = j.expand(input.Default, values)
	}
	for name, value := range given {
		if _, declared := action.Inputs[name]; !declared {
			j.t.Fatalf("action.yml has no input %s", name)
		}
		values["inputs."+name] = value
	}
	got := j.step("check", values)
	written := with{}
	for name, value := range got.outputs {
		written["steps.check.outputs."+name] = value
	}
	got.outputs = with{}
	for name, output := range action.Outputs {
		got.outputs[name] = j.expand(output.Value, written)
	}
	for _, posted := range j.github.comments {
		lacks(j.t, posted.Body, "CANARY")
	}
	return got
}

func (j *job) expand(text string, values with) string {
	return expression.ReplaceAllStringFunc(text, func(found string) string {
		value, known := values[expression.FindStringSubmatch(found)[1]]
		if !known {
			j.t.Fatalf("action.yml uses %s, which is not set", found)
		}
		return value
	})
}

var outputEntry = regexp.MustCompile(`(?m)^([\w-]+)(?:=(.*)|<<.*\n(.*)\n.*)$`)

// step runs one of action.yml's script steps.
func (j *job) step(id string, values with) stepResult {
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
	for _, step := range readAction().Runs.Steps {
		if step.ID != id {
			continue
		}
		for name, value := range step.Env {
			shell.env[name] = j.expand(value, values)
		}
		got := stepResult{shell.shell(step.Run), with{}, read(filepath.Join(files, "GITHUB_STEP_SUMMARY"))}
		for _, entry := range outputEntry.FindAllStringSubmatch(read(filepath.Join(files, "GITHUB_OUTPUT")), -1) {
			got.outputs[entry[1]] = entry[2] + entry[3]
		}
		lacks(j.t, got.summary, "CANARY")
		return got
	}
	panic("action.yml has no step " + id)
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
