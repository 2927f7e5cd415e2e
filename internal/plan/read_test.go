package plan

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cattleguard/cattleguard/internal/secret"
)

func readText(text string) ([]*Plan, error) {
	return Read(strings.NewReader(text), Options{Vault: secret.NewVault()})
}

// planWith wraps the fields of one rancher2_project's change.
func planWith(change string) string {
	return `{"format_version": "1.2", "resource_changes": [{"address": "rancher2_project.a", "mode": "managed", "type": "rancher2_project", "change": {` + change + `}}]}`
}

func onlyChange(t *testing.T, text string) *Change {
	t.Helper()
	plans, err := readText(text)
	if err != nil || len(plans) != 1 || len(plans[0].Changes) != 1 {
		t.Fatalf("got %v, %v; want one change", plans, err)
	}
	return plans[0].Changes[0]
}

const deletion = `"actions": ["delete"], "before": {"id": "c-1:p-1"}, "after": null`

var refusals = map[string]string{
	"":            "an empty file",
	" \r\n":       "an empty file",
	"PK\x03\x04":  "a binary plan",
	"{\x00\"\x00": "UTF-16 without a byte order mark",
	"[]":          "a JSON list",
	"{}":          "JSON of some other kind",
	"\x1f\x8b":    "gzip data is damaged",

	"Terraform will perform the following actions:":               "prints for people",
	`{"format_version": "1.0"}`:                                   "an empty state",
	`{"format_version": "1.0", "values": {"root_module": {}}}`:    "state, as",
	`{"version": 4, "serial": 3, "lineage": "x"}`:                 "a state file",
	`{"@level": "info", "ui": "1.2"}` + "\n" + `{"@level": "x"}`:  "the log that",
	`{"format_version": "2.0", "planned_values": {}}`:             `plan format "2.0" is not supported`,
	`{"format_version": "1.2", "planned_values": {}`:              "cut off",
	`{"format_version": "1.2", "resource_changes": [1]}`:          "does not have the shape",
	`{"format_version": "1.2", "planned_values": {}} Error: boom`: "after plan 1: not valid JSON",

	"[/infra/prod] " + planWith(deletion):                                        "--terragrunt-include-module-prefix",
	`[C:\My infra\prod] ` + planWith(deletion):                                   "--terragrunt-include-module-prefix",
	"[terragrunt] 2020/01/02 Running command\n" + planWith(deletion):             "Terragrunt's log",
	"14:20:38.431 STDOUT [prod] tofu: " + planWith(deletion):                     "Terragrunt's log",
	"\x1b[0;90m14:20:38.431\x1b[0m \x1b[0;37mSTDOUT\x1b[0m terraform: {":         "Terragrunt's log",
	`{"level": "stdout", "working-dir": "prod", "tf-path": "tofu", "msg": "{}"}`: "Terragrunt's log",
	`{"remote_plan_format":1,"run_id":"run-a1","hostname":"app.terraform.io"}`:   "HCP Terraform's bookmark",
	`{"plan_format_version": "1.2", "provider_format_version": "1.0"}`:           "HCP Terraform's redacted plan",
	`[{"format_version": "1.2", "terraform_version": "1.9.0"}]`:                  "a JSON list of plans",
	`[[1] , "a] b"]`: "a JSON list, not a plan",

	planWith(`"actions": ["vanish"], "before": {}`):  "does not know",
	planWith(`"actions": ["delete"]`):                "does not have the shape",
	planWith(`"actions": ["update"], "before": {}`):  "does not have the shape",
	planWith(`"actions": ["replace"], "before": {}`): "does not know",

	planWith(`"actions": ["delete"], "before": {"a": ` + strings.Repeat("[", 300) + strings.Repeat("]", 300) + `}`): "nested deeper",
	`{"format_version": "1.2", "other": ` + strings.Repeat("[", 20_000):                                             "nested deeper",
}

func TestWhatIsNotAPlanIsNamed(t *testing.T) {
	for text, want := range refusals {
		if _, err := readText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70q gives %v, want %q", text, err, want)
		}
	}
}

func TestEveryCutOfAPlanIsRefused(t *testing.T) {
	text := planWith(deletion)
	for end := range len(text) {
		if _, err := readText(text[:end]); err == nil {
			t.Errorf("%q was read", text[:end])
		}
	}
	for _, failing := range []io.Reader{iotest.ErrReader(io.ErrClosedPipe), iotest.ErrReader(io.ErrUnexpectedEOF)} {
		if _, err := Read(io.MultiReader(strings.NewReader(text), failing), Options{Vault: secret.NewVault()}); err == nil {
			t.Error("a stream that broke between plans was read")
		}
	}
}

type repeating string

func (r repeating) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = r[0]
	}
	return len(p), nil
}

func TestAnEndlessInputIsRefused(t *testing.T) {
	for start, filler := range map[string]repeating{`{"format_version": "`: "x", `{"resource_changes": [{"a": `: "1", `{`: " "} {
		_, err := Read(io.MultiReader(strings.NewReader(start), filler), Options{Vault: secret.NewVault()})
		if err == nil || !strings.Contains(err.Error(), "larger than the limit") {
			t.Errorf("%s… gives %v", start, err)
		}
	}
}

func TestEveryFormatSinceTerraform012(t *testing.T) {
	for _, format := range []string{"0.1", "0.2", "1.0", "1.2", "1.99"} {
		if got := onlyChange(t, strings.Replace(planWith(deletion), "1.2", format, 1)); got.Action != Delete {
			t.Errorf("format %s gives %s", format, got.Action)
		}
	}
}

func TestAnEscapedTypeIsStillRead(t *testing.T) {
	const name = "rancher2_"
	for i := range name {
		escaped := fmt.Sprintf(`%s\u%04X%s`, name[:i], name[i], name[i+1:])
		onlyChange(t, strings.ReplaceAll(planWith(deletion), name, escaped))
	}
}

func TestActions(t *testing.T) {
	for actions, want := range map[string]Action{
		`"no-op"`: NoOp, `"create"`: Create, `"update"`: Update, `"forget"`: Forget,
		`"delete", "create"`: Replace, `"create", "delete"`: Replace, `"create", "forget"`: Create, `"forget", "create"`: Create,
	} {
		got := onlyChange(t, planWith(`"actions": [`+actions+`], "before": {}, "after": {}`))
		if got.Action != want || got.CreateFirst != (actions == `"create", "delete"`) {
			t.Errorf("%s gives %s, create first %t", actions, got.Action, got.CreateFirst)
		}
	}
}

func TestUnknownIsNotRemoved(t *testing.T) {
	got := onlyChange(t, planWith(`"actions": ["update"],
		"before": {"same": [{"a": 1}], "gone": "x", "blank": null, "later": "x", "labels": {"k": "v"}, "list": ["x", "y"], "key": "old"},
		"after": {"same": [{"a": 1}], "gone": null, "blank": "", "labels": {"k": "v"}, "list": ["x", null], "key": "new"},
		"after_unknown": {"same": [{}], "later": true, "labels": {"new": true}, "list": [false, true]},
		"after_sensitive": {"key": true}`))
	for what, pair := range map[string][2]any{
		"changed":       {got.Changed, map[string]bool{"gone": true, "later": true, "labels": true, "labels.new": true, "list": true, "key": true}},
		"opaque":        {got.Sealed.Opaque, map[string]string{"later": "unknown", "list": "unknown", "labels.new": "unknown", "key": "sensitive"}},
		"labels before": {got.Before["labels"], map[string]any{"k": "v"}},
		"labels after":  {got.After["labels"], map[string]any{"k": "v", "new": Unknown}},
		"the same":      {got.After["same"], []any{map[string]any{"a": 1.0}}},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("%s is %v, want %v", what, pair[0], pair[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range refusals {
		f.Add(text[:min(len(text), 400)])
	}
	files, _ := filepath.Glob("../../testdata/cases/project-*/plan.json")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		plans, err := readText(text)
		if err == nil && len(plans) == 0 {
			t.Error("neither a plan nor an error")
		}
		// Keeping the whole plan may refuse more, but must not see other changes.
		whole, wholeErr := Read(strings.NewReader(text), Options{Vault: secret.NewVault(), Whole: true})
		if wholeErr == nil && (err != nil || len(whole) != len(plans) || len(whole[0].Changes) != len(plans[0].Changes)) {
			t.Errorf("read whole it gives %v; streamed, %v and %v", whole, plans, err)
		}
	})
}

func TestLimits(t *testing.T) {
	deleting := func(values string) string { return planWith(`"actions": ["delete"], "before": {"a": ` + values + `}`) }
	zeros := func(count int) string { return "[" + strings.Repeat("0,", count) + "0]" }
	resource := `{"address": "rancher2_project.a", "type": "rancher2_project", "change": {"actions": ["delete"], "before": {"a": ` + zeros(maxResourceValues/2) + `}}}`
	for name, c := range map[string]struct{ text, want string }{
		"a value at the limit":   {deleting(`"` + strings.Repeat("x", maxValueBytes-1000) + `"`), ""},
		"a value past it":        {deleting(`"` + strings.Repeat("x", maxValueBytes+1000) + `"`), "a single value is larger than the limit of 32 MiB"},
		"commas inside a string": {deleting(`"` + strings.Repeat(",", 2*maxResourceValues) + `"`), ""},
		"one dense resource":     {deleting(zeros(maxResourceValues)), "packs more values"},
		"many rather dense ones": {`{"format_version": "1.2", "resource_changes": [` + strings.Repeat(resource+",", 20) + resource + `]}`, "packs more values"},
	} {
		if _, err := readText(c.text); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", name, err, c.want)
		}
	}
}

func TestAValueThatWasNullIsUnknownUnlessLeftToTheProvider(t *testing.T) {
	text := planWith(`"actions": ["update"], "before": {"labels": null, "annotations": {}}, "after": {}, "after_unknown": {"labels": true, "annotations": true}`)
	const block = `"configuration": {"root_module": {"resources": [{"type": "rancher2_project", "name": "a", "expressions": {"labels": {}}}]}},`
	if got := onlyChange(t, strings.Replace(text, "{", "{"+block, 1)).Opaque; !reflect.DeepEqual(got, map[string]string{"labels": "unknown"}) {
		t.Errorf("opaque is %v", got)
	}
}

func TestEditsMatchPoolsByName(t *testing.T) {
	got := onlyChange(t, planWith(`"actions": ["update"],
		"before": {"machine_pools": [{"name": "gpu", "taints": [{"key": "a"}]}, {"name": "web", "quantity": 1}]},
		"after": {"machine_pools": [{"name": "web", "quantity": 2}, {"name": "new"}]}`)).Edits
	in := func(pool string) []Member { return []Member{{List: "machine_pools", Label: pool, Key: "name"}} }
	want := []Edit{
		{Path: "machine_pools", Item: "gpu", Members: in("gpu"), Before: "gpu"},
		{Path: "machine_pools", Item: "new", Members: in("new"), After: "new"},
		{Path: "machine_pools.name", Item: "new", Members: in("new"), New: true, After: "new"},
		{Path: "machine_pools.quantity", Item: "web", Members: in("web"), Before: 1.0, After: 2.0},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestWhatOtherProvidersCreateIsKnownByType(t *testing.T) {
	plans, err := readText(`{"format_version": "1.2", "resource_changes": [
		{"address": "kubernetes_namespace.a", "mode": "managed", "type": "kubernetes_namespace", "change": {"actions": ["create"]}},
		{"address": "kubernetes_namespace.b", "mode": "managed", "type": "kubernetes_namespace", "change": {"actions": ["create"]}},
		{"address": "helm_release.a", "mode": "managed", "type": "helm_release", "change": {"actions": ["update"]}}]}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := plans[0].OtherCreations; !reflect.DeepEqual(got, []string{"kubernetes_namespace"}) {
		t.Errorf("got %v", got)
	}
}
