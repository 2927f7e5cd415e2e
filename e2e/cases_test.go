package e2e

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
	"github.com/cattleguard/cattleguard/internal/report"
)

// label is what a recorded case's apply was seen to do.
type label struct {
	Expect      string
	PlanDecides bool `json:"plan_decides"`
	Addresses   []string
	Mentions    []string
}

// blind makes a server answer as it does for a user with no clusters: empty lists, and no error.
func blind(server *ranchertest.Server) {
	server.Override("/", func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/v3/settings"):
			server.Serve(w, r)
		case strings.HasPrefix(r.URL.Path, "/v"):
			fmt.Fprint(w, `{"type": "collection", "data": []}`)
		default:
			w.WriteHeader(http.StatusForbidden)
		}
	})
}

func TestRecordedCases(t *testing.T) {
	t.Parallel()
	for _, entry := range must(os.ReadDir("../testdata/cases")) {
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			want := parseYAML[label](read("../testdata/cases/" + entry.Name() + "/case.json"))
			r := newRepository(t).stack("stack", entry.Name())
			server := r.connect()
			printed, full := r.check("stack")
			if !want.isMetBy(full) || full.CountUnverified()+len(full.Errors) > 0 {
				t.Errorf("got %s and %v, want %s", outcome(full), full.Errors, want.Expect)
			}
			printed.exits(min(full.Count(report.Error), 1))
			contains(t, printed.stdout, want.Mentions...)

			blind(server)
			for _, flag := range []string{"--offline", "--offline=false"} {
				_, limited := r.check(flag, "stack")
				if len(limited.Errors) > 0 || !want.isMetBy(limited) && (want.PlanDecides || limited.CountUnverified() == 0) {
					t.Errorf("%s: got %s, want %s or unverified", flag, outcome(limited), want.Expect)
				}
			}
		})
	}
}

func (l label) isMetBy(r report.Report) bool {
	raises := func(severity report.Severity) bool {
		return slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
			return f.Severity == severity && (len(l.Addresses) == 0 || slices.Contains(l.Addresses, f.Address))
		})
	}
	return map[string]bool{
		"block": raises(report.Error),
		"flag":  raises(report.Error) || raises(report.Warning),
		"pass":  !raises(report.Error),
		"quiet": !raises(report.Error) && !raises(report.Warning),
	}[l.Expect]
}

func TestModulesForEachAndDynamicBlocks(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	if err := os.CopyFS(r.dir+"/envs/prod", os.DirFS("../testdata/modules")); err != nil {
		t.Fatal(err)
	}
	_, got := r.check("envs/prod/plan.json")
	var found []string
	for _, f := range got.Findings {
		line := strings.Split(r.read(f.Location.File), "\n")[f.Location.Line-1]
		found = append(found, fmt.Sprintf("%s %s %s %s", f.Rule, f.Address, f.Location.File, strings.Fields(line)[0]))
	}
	equal(t, "findings", strings.Join(found, "\n"), strings.Join([]string{
		`cluster-destroyed module.cluster["lab"].rancher2_cluster_v2.this envs/prod/main.tf module`,
		`admission-weakened module.cluster["ap.1"].rancher2_cluster_v2.this envs/prod/modules/cluster/main.tf default_pod_security_admission_configuration_template_name`,
		`machines-removed module.cluster["eu"].rancher2_cluster_v2.this envs/prod/modules/cluster/main.tf dynamic`,
	}, "\n"))
	equal(t, "the provider's version", got.Plans[0].ProviderVersion, "13.1.4")
}

func TestAPlanForAnotherServerDoesNotPass(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	r.connect()
	elsewhere := func(name string) string {
		return strings.ReplaceAll(planOf(name), "rancher.example.test", "other.example.test")
	}
	got, parsed := r.write("plan.json", elsewhere("project-delete-empty")).check("plan.json")
	got.exits(2).says("the plan is for other.example.test")
	equal(t, "outcome", outcome(parsed), "incomplete unverified:other-server")
	r.write("plan.json", elsewhere("cluster-removed")).run("check", "plan.json").exits(1)
}

func TestTheSameInputGivesTheSameReport(t *testing.T) {
	t.Parallel()
	r := newRepository(t)
	for _, entry := range must(os.ReadDir("../testdata/cases")) {
		r.stack("envs/"+entry.Name(), entry.Name())
	}
	r.connect()
	r.write("snapshot.json", r.run("snapshot").exits(0).stdout)
	all := func() (text string) {
		text = r.run("check", "--snapshot", "snapshot.json", "--format", "json", "--output", "sarif=out/s", "--output", "junit=out/j", "envs").exits(1).stdout
		return text + r.read("out/s") + r.read("out/j")
	}
	first := all()
	for _, threads := range []string{"1", "2", "7"} {
		r.env["GOMAXPROCS"] = threads
		equal(t, "the same with GOMAXPROCS="+threads, all() == first, true)
	}
}
