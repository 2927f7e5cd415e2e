//go:build live

// Package guide follows docs/guide.md against the live suite's server, and so applies deploy/terraform.
package guide

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/cattleguard/cattleguard/live/server"
	"github.com/cattleguard/cattleguard/live/workdir"
)

// The reader's own stack. The guide only plans it.
const ownStack = `resource "rancher2_project" "shop" {
  name       = var.name
  cluster_id = var.cluster
}
`

// preamble makes the reader's repository, and a fresh clone of this one's last commit. GitHub is left out.
const preamble = `export GIT_CONFIG_GLOBAL=$WORK/gitconfig
git config --global user.name test && git config --global user.email test@example.test
git init --quiet --bare "$WORK/origin" && git init --quiet && git remote add origin "$WORK/origin"
gh() { echo "gh $1 $2 $3"; [ "$1" != secret ] || cat >/dev/null; }
git clone --quiet "$REPOSITORY" "$WORK/clone"
sed '/^variable/d' versions.tf > "$WORK/clone/deploy/terraform/provider_override.tf"
cd "$WORK/clone"
`

// asTyped fills in what a reader would.
var asTyped = strings.NewReplacer(
	"export RANCHER_URL=https://rancher.example.com RANCHER_TOKEN_KEY=token-xxxxx:yyyyy\n", "",
	"cd ~/infra\n", `cd "$WORK/infra"`+"\n",
	"terraform apply\n", "terraform apply -auto-approve\n",
	// The first report blocks.
	"--snapshot-max-age 0 plan.json\n", "--snapshot-max-age 0 plan.json || [ $? = 1 ]\n",
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

func TestTheGuideWorksAsWritten(t *testing.T) {
	r := newReader(t)
	script := preamble
	for _, block := range shellBlock.FindAllStringSubmatch(string(must(os.ReadFile("../../docs/guide.md"))), -1) {
		script += asTyped.Replace(block[1])
	}
	t.Cleanup(func() { r.inModule("terraform destroy -auto-approve") })
	printed := r.run(script)
	for _, piece := range []string{"The token may read all that the read-only role grants", "cattleguard: ready", "1 rancher2 change\n", "gh pr create"} {
		if !strings.Contains(printed, piece) {
			t.Errorf("%q is missing from:\n%s", piece, printed)
		}
	}
	r.moduleIsSettled()

	// Rancher's maximum is 90 days, unless it was changed.
	r.Dir = r.With("TF_VAR_token_days=3650", "TF_VAR_bundled_charts=true")
	first := r.inModule("terraform output -raw token")
	r.inModule("terraform apply -auto-approve -replace=rancher2_custom_user_token.this")
	if r.inModule("terraform output -raw token") == first {
		t.Error("the token was not renewed")
	}
	r.moduleIsSettled()
}

// reader is someone who follows the guide, in the folder of their own stack.
type reader struct {
	t *testing.T
	workdir.Dir
}

func newReader(t *testing.T) *reader {
	settings, err := workdir.ReadSettings()
	if err != nil {
		t.Fatal(err)
	}
	rancher, err := server.Connect(t.Context(), settings.URL, settings.Token, settings.CACerts)
	if err != nil {
		t.Fatal(err)
	}
	work, bin := t.TempDir(), t.TempDir()
	dir := must(workdir.New(filepath.Join(work, "infra"), bin, settings, rancher, 10*time.Minute))
	if err := os.Symlink(must(filepath.Abs(must(exec.LookPath(settings.Terraform)))), filepath.Join(bin, "terraform")); err != nil {
		t.Fatal(err)
	}
	if err := dir.Write("main.tf", ownStack); err != nil {
		t.Fatal(err)
	}
	return &reader{t, dir.With("WORK="+work, "REPOSITORY="+must(filepath.Abs("../..")), "TF_VAR_name="+server.NewName())}
}

func (r *reader) run(script string) string {
	r.t.Helper()
	if err := r.Write("script.sh", script); err != nil {
		r.t.Fatal(err)
	}
	// Cleaning up comes after the test's own context has ended.
	printed, err := r.Shell(context.WithoutCancel(r.t.Context()), "bash -e -o pipefail script.sh")
	if err != nil {
		r.t.Fatalf("%v\n%s", err, printed[max(0, len(printed)-4000):])
	}
	return string(printed)
}

func (r *reader) inModule(script string) string {
	r.t.Helper()
	return r.run(`cd "$WORK/clone/deploy/terraform"` + "\n" + script)
}

// moduleIsSettled requires an empty plan, a token that works, and the date on which Rancher says that it expires.
func (r *reader) moduleIsSettled() {
	r.t.Helper()
	r.inModule("terraform plan -detailed-exitcode")
	stated := must(time.Parse(time.RFC3339, r.inModule("terraform output -raw expires_at")))
	diagnosis := r.inModule(`RANCHER_TOKEN_KEY=$(terraform output -raw token) "$WORK/clone/cattleguard" doctor`)
	found := regexp.MustCompile(`until\s+(\S+)\s+(\S+)`).FindStringSubmatch(diagnosis)
	if found == nil {
		r.t.Fatalf("the doctor gives no date:\n%s", diagnosis)
	}
	actual := must(time.Parse("2006-01-02 15:04", found[1]+" "+found[2]))
	if stated.Sub(actual).Abs() > 2*time.Minute {
		r.t.Errorf("the module says that the token expires at %s, and Rancher at %s", stated, actual)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
