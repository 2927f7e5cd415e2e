//go:build act

package e2e

import (
	"encoding/json"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

// hosted is a repository whose workflows run under act, with the stand-ins of testdata/act. Use .ci/act to run these tests.
type hosted struct {
	*job
	// outside holds what is not in the repository: the Action's source, the cache, artifacts and the log.
	outside *repository
	secrets with
}

func newHosted(t *testing.T, workflow string) *hosted {
	t.Parallel()
	for _, device := range must(net.Interfaces()) {
		if device.Flags&net.FlagUp != 0 && device.Flags&net.FlagLoopback == 0 {
			t.Fatalf("act must not have the network device %s; run these tests with .ci/act", device.Name)
		}
	}
	h := &hosted{job: newJob(t), outside: newRepository(t).write("log", ""), secrets: with{
		"GITHUB_TOKEN": githubToken, "RANCHER_READ_TOKEN": ranchertest.Token,
		"RANCHER_TOKEN_KEY": "token-terraform:CANARY-apply", "PLAN_PASSPHRASE": "CANARY-passphrase",
	}}
	// act copies an action for each job, so this one has only one file in each folder of source.
	for _, file := range []string{"action.yml", "scripts/action-install.sh", "go.mod", "go.sum", "cmd/check/main.go", "internal/cli/cli.go", "policies/account/account.rego"} {
		h.outside.write("cattleguard/"+file, read("../"+file))
	}
	h.base = h.write(".github/workflows/rancher.yml", workflow).commit()
	maps.Copy(h.env, with{
		"PATH": must(filepath.Abs("testdata/act/bin")) + string(os.PathListSeparator) + h.env["PATH"], "STAND_INS": h.outside.dir,
		"ACT_DISABLE_VERSION_CHECK": "1", "DOCKER_HOST": "unix://" + h.outside.dir + "/no-docker",
	})
	return h
}

func example(name string) string { return read("../examples/workflows/" + name) }

// plans makes a folder a stack whose plan is a recorded case's.
func (h *hosted) plans(dir, name string) *hosted {
	h.write(dir+"/main.tf", read("../testdata/cases/"+name+"/main.tf")).write(dir+"/planned", planOf(name))
	return h
}

// act runs the workflow for an event. It gives what act printed, and what the stand-ins did in this run.
func (h *hosted) act(eventName string) (got result, done string) {
	h.t.Helper()
	h.runs++
	h.outside.write("log", "").write("event.json", string(must(json.Marshal(h.event))))
	args := []string{
		eventName, "--eventpath", h.outside.dir + "/event.json", "--platform", "ubuntu-latest=-self-hosted", "--no-cache-server", "--concurrent-jobs", "1",
		"--var", "RANCHER_URL=" + h.rancher.URL, "--env", "GITHUB_RUN_ID=" + strconv.Itoa(h.runs),
	}
	for _, name := range []string{"GITHUB_API_URL", "GITHUB_GRAPHQL_URL", "GITHUB_SERVER_URL", "GITHUB_REPOSITORY"} {
		args = append(args, "--env", name+"="+h.env[name])
	}
	for name, value := range h.secrets {
		args = append(args, "--secret", name+"="+value)
	}
	got = h.exec(os.Getenv("ACT"), append(args, h.localActions()...)...).lacks("CANARY")
	return got, h.outside.read("log")
}

var usedAction = regexp.MustCompile(`uses: ([\w-]+/([\w-]+))[\w/-]*(@\S+)`)

// localActions points each action that is used, at whatever version, to its folder.
func (h *hosted) localActions() (args []string) {
	for _, used := range usedAction.FindAllStringSubmatch(h.read(".github/workflows/rancher.yml")+read("../action.yml"), -1) {
		repository, name, version := used[1], used[2], used[3]
		folder := must(filepath.Abs("testdata/act/" + name))
		if name == "cattleguard" {
			folder = h.outside.dir + "/cattleguard"
		}
		args = append(args, "--local-repository", repository+version+"="+folder)
	}
	return args
}

// review runs the workflow for a new head of the pull request.
func (h *hosted) review() (result, string) {
	h.t.Helper()
	h.push()
	h.env["CHECKED"], h.env["MERGED"] = h.github.head, h.github.head
	return h.act("pull_request")
}

// merge runs the workflow for a push of the work tree to main.
func (h *hosted) merge() (result, string) {
	h.t.Helper()
	h.commit()
	h.event = object{"ref": "refs/heads/main"}
	return h.act("push")
}
