package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

var fenced = regexp.MustCompile("(?s)```\\w+\n(.*?)```")

// blocks returns the code under a heading of a page.
func blocks(page, heading string) (code []string) {
	_, section, _ := strings.Cut(read("../"+page), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, block := range fenced.FindAllStringSubmatch(section, -1) {
		code = append(code, block[1])
	}
	return code
}

func recipe(heading string) []string { return blocks("docs/recipes.md", heading) }

func parseYAML[T any](text string) (parsed T) {
	if err := yaml.Unmarshal([]byte(text), &parsed); err != nil {
		panic(err)
	}
	return parsed
}

func TestTheReadmesExample(t *testing.T) {
	t.Parallel()
	code := blocks("README.md", "Try it")
	command, _, _ := strings.Cut(code[0], "\n")
	arguments, isGoRun := strings.CutPrefix(command, "go run ./cmd/check ")
	equal(t, "the command starts with go run", isGoRun, true)
	r := newRepository(t)
	if err := os.CopyFS(r.dir+"/examples", os.DirFS("../examples")); err != nil {
		t.Fatal(err)
	}
	r.shell("cattleguard " + arguments).exits(1).shows(code[1])
}

func TestRecipeReportOnly(t *testing.T) {
	t.Parallel()
	inputs := parseYAML[[]struct{ With with }](recipe("A report-only first week")[0])[0].With
	j := newJob(t)
	inputs["rancher-url"], inputs["rancher-token"] = j.rancher.URL, ranchertest.Token
	j.write("plan.json", planOf("cluster-removed"))
	j.push().action(inputs).exits(0)
	contains(t, j.comment(), "would block")
}

// fakeTerraform saves the file "planned" as a binary plan, shows it again, and notes an apply.
const fakeTerraform = `case $1 in
plan) { echo PK; cat planned; } > "$3" ;;
show) tail -n +2 "$3" ;;
apply) echo applied ;;
esac`

func TestRecipePreApplyWrapper(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("safe-apply", recipe("A pre-apply wrapper")[0])
	r.program("terraform", fakeTerraform)
	r.stdin = "y\n"
	r.write("planned", planOf("rev-drop-used")).shell("./safe-apply").exits(2).lacks("applied")
	r.connect()
	r.shell("./safe-apply").exits(1).says("422").lacks("applied")
	r.write("planned", planOf("pool-grown")).shell("./safe-apply").exits(0).says("applied")
	r.stdin = "n\n"
	r.shell("./safe-apply").exits(1).lacks("applied")
}

func TestRecipeSeveralServers(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("envs/eu", "rev-drop-used").stack("envs/us", "pool-grown")
	for _, region := range []string{"EU", "US"} {
		r.env[region+"_URL"], r.env[region+"_TOKEN"] = ranchertest.Start(t, recorded()).URL, ranchertest.Token
	}
	script := recipe("Several Rancher servers")[0]
	r.shell(script).exits(1).says("422", "stack envs/eu", "stack envs/us")
	r.stack("envs/eu", "pool-grown").shell(script).exits(0)
	r.env["US_TOKEN"] = ""
	r.shell(script).exits(2).says("no credential")
}

func TestRecipeTerragrunt(t *testing.T) {
	t.Parallel()
	r := newRepository(t).write("envs/eu/planned", planOf("rev-drop-used")).write("envs/us/planned", planOf("pool-removed"))
	r.connect()
	r.program("terragrunt", `case $* in
find) ls -d envs/* ;;
*--working-dir*) cat "$3/planned" ;;
*show*) cat envs/*/planned ;;
esac`)
	r.shell(recipe("Terragrunt")[0]).exits(1).says("1 error, 1 warning", "stack envs/eu", "stack envs/us")
	r.shell(recipe("Terragrunt")[1]).exits(1).says("1 error, 1 warning", "stack .#1", "stack .#2")
}

func TestRecipeAtlantis(t *testing.T) {
	t.Parallel()
	file := parseYAML[struct {
		Workflows map[string]map[string]struct{ Steps []any }
	}](recipe("Atlantis")[0])
	r := newRepository(t).write("default.json", planOf("rev-drop-used"))
	r.env["SHOWFILE"] = r.dir + "/default.json"
	r.connect()
	ran := 0
	for _, stage := range file.Workflows["rancher"] {
		for _, step := range stage.Steps {
			if custom, isCustom := step.(object); isCustom {
				r.shell(custom["run"].(string)).exits(1).says("422")
				ran++
			}
		}
	}
	equal(t, "the number of checks", ran, 2)
}

func TestRecipeGitLab(t *testing.T) {
	t.Parallel()
	job := parseYAML[map[string]struct {
		Script    []string
		Artifacts struct {
			Paths   []string
			Reports struct{ JUnit string }
		}
	}](recipe("GitLab CI")[0])["cattleguard"]
	r := newRepository(t).write("plan.json", planOf("rev-drop-used"))
	r.connect()
	r.shell(strings.Join(job.Script, "\n")).exits(1)
	contains(t, r.read(job.Artifacts.Reports.JUnit), `failures="1"`)
	contains(t, r.read(job.Artifacts.Paths[0]), "cattleguard: blocked")
}

func withRecipeRule(t *testing.T) *repository {
	code := recipe("Writing a rule")
	return newRepository(t).write("policy/connected.rego", code[0]).write("policy/connected_test.rego", code[1]).write("plan.json", planOf("pool-grown"))
}

func TestRecipeWritingARule(t *testing.T) {
	t.Parallel()
	r := withRecipeRule(t)
	r.connect()
	r.shell(recipe("Writing a rule")[2]).exits(1).says("2 passed, 0 failed", "Cluster pool-grown is not connected", "Bring the cluster back first.")
}
