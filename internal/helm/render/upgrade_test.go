package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

type files = map[string]string

var shop = files{
	"values.yaml": "replicaCount: 1\nimage: {tag: '1'}\nextra: {}\npersistence: {enabled: true, size: 1Gi}\nmetrics: {enabled: false, port: 9000}\n",
	"templates/web.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: {{ .Values.replicaCount }}
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {settings: {{ include (print .Template.BasePath "/more.yaml") . | sha256sum }}}
    spec: {containers: [{name: web, image: "web:{{ .Values.image.tag }}"}]}
`,
	"templates/claim.yaml": `{{- if .Values.persistence.enabled }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: {{ .Values.persistence.size }}}}}
{{- end }}`,
	"templates/more.yaml": "",
}

func pack(changed files) Archive {
	all := maps.Clone(shop)
	maps.Copy(all, changed)
	packed := ranchertest.Chart{Name: "shop", Version: "1.0.0", Files: all}.Packed()
	return Archive{Digest: fmt.Sprint(all), Bytes: packed}
}

// jobOf upgrades a release that has a deployment, a claim, and the further objects given as "Kind/name".
func jobOf(old, next files, values string, more ...string) *Job {
	job := &Job{
		Release: "shop", Namespace: "shop", Kubernetes: "v1.33.5+rke2r1", Revision: 1,
		Before: Side{Chart: pack(old)}, After: Side{Chart: pack(next), Values: values},
	}
	job.Installed = append(job.Installed, job.APIs.Place("apps/v1", "Deployment", "shop", "web"))
	for _, object := range append(more, "PersistentVolumeClaim/data") {
		kind, name, _ := strings.Cut(object, "/")
		job.Installed = append(job.Installed, job.APIs.Place("v1", kind, "shop", name))
	}
	return job
}

// told is an outcome in one line.
func told(t *testing.T, job *Job) string {
	t.Helper()
	outcome, err := newWorker().run(job, time.Now().Add(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	var parts []string
	if refusal := outcome.Refusal; refusal != nil {
		parts = append(parts, fmt.Sprintf("%s %s: %s", refusal.Cause, refusal.Place, strings.Join(refusal.Details, " | ")))
	}
	for _, change := range outcome.Changes {
		parts = append(parts, fmt.Sprintf("%s %s", change.Action, change.Name))
	}
	for _, ignored := range outcome.Ignored {
		parts = append(parts, fmt.Sprintf("ignores %v", ignored))
	}
	if len(outcome.Doubts) > 0 {
		parts = append(parts, "doubts")
	}
	outcome.Secrets = nil
	if text, _ := json.Marshal(outcome); strings.Contains(strings.ToUpper(string(text)), "CANARY") || strings.Contains(string(text), "Q0FOQVJZ") {
		t.Errorf("a value got out: %s", text)
	}
	return strings.Join(parts, "; ")
}

func secret(data string) files {
	return files{"templates/more.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\ndata:\n  key: " + data + "\n"}
}

func TestWhatAnUpgradeComesTo(t *testing.T) {
	const (
		remembered = `{{ with lookup "v1" "Secret" "shop" "login" }}{{ .data.key }}{{ else }}{{ randAlphaNum 8 | b64enc }}{{ end }}`
		ifOutside  = `{{ if lookup "v1" "ConfigMap" "other" "switch" }}`
		settings   = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}"
		hook       = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, annotations: {helm.sh/hook: '%s'}}}\n---\n"
	)
	other := func(text string) files { return files{"templates/other.yaml": text} }
	certificate := other(`{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {crt: {{ (genSignedCert "a" nil nil 1 (genCA "b" 1)).Cert }}}}`)
	renamed := files{"values.yaml": strings.Replace(shop["values.yaml"], "replicaCount", "replicas", 1), "templates/web.yaml": strings.Replace(shop["templates/web.yaml"], "replicaCount", "replicas", 1)}
	keptValues := jobOf(nil, renamed, "replicaCount: 3")
	keptValues.Before.Values = keptValues.After.Values
	oldGone := jobOf(nil, nil, "{persistence: {enabled: false}, image: {tag: '2'}}")
	oldGone.Before.Chart = Archive{}
	revised := other("{apiVersion: v1, kind: ConfigMap, metadata: {name: run-{{ .Release.Revision }}}}")

	for name, c := range map[string]struct {
		job  *Job
		want string
	}{
		"nothing changes":       {jobOf(nil, nil, ""), ""},
		"a new image":           {jobOf(nil, nil, "image: {tag: '2'}"), "restart web"},
		"more replicas":         {jobOf(nil, nil, "replicaCount: 2"), "update web"},
		"persistence goes":      {jobOf(nil, nil, "persistence: {enabled: false}"), "delete data"},
		"a name has a revision": {jobOf(revised, revised, "", "ConfigMap/run-1"), "create run-2; delete run-1"},
		"only its hooks run":    {jobOf(nil, other(fmt.Sprintf(hook+hook, "a", "pre-install, pre-upgrade", "b", "test")), ""), "hook a"},

		"a template trims the line break after ---": {jobOf(nil, other("---\n{{- if true -}}\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n{{ end }}"), ""), "create a"},
		"a document's first line is indented":       {jobOf(nil, other("\n  ---\n  apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}"), ""), "create a"},
		"notes are no manifest":                     {jobOf(nil, files{"templates/more-NOTES.txt": "Thank you."}, ""), ""},

		"a misspelt key":                {jobOf(nil, nil, "persistnce: {size: 2Gi}"), "ignores {persistnce.size false persistence.size false}"},
		"a key that is indented less":   {jobOf(nil, nil, "tag: '2'"), "ignores {tag false image.tag false}"},
		"one key of several is ignored": {jobOf(nil, nil, "{replicaCount: 2, colour: 5}"), "update web; ignores {colour false  false}"},
		"a key of a part that is off":   {jobOf(nil, nil, "metrics: {port: 9100}"), "ignores {metrics.port true  false}"},
		"a key that a version renames":  {keptValues, "update web; ignores {replicaCount false replicas true}"},
		"a default is written out":      {jobOf(nil, nil, "metrics: {port: 9000}"), ""},
		"a key that only a template has": {
			jobOf(other(settings), other(`{apiVersion: v1, kind: ConfigMap, metadata: {name: settings{{ if eq (.Values.odd | default false) true }}-2{{ end }}}}`), "odd: false", "ConfigMap/settings"), "",
		},

		"a generated certificate":         {jobOf(certificate, certificate, "", "Secret/login"), ""},
		"a password that is remembered":   {jobOf(secret(remembered), secret(remembered), "", "Secret/login"), ""},
		"a random checksum on the pods":   {jobOf(secret("{{ randAlphaNum 8 | b64enc }}"), secret("{{ randAlphaNum 8 | b64enc }}"), "", "Secret/login"), "restart web"},
		"a random value that is not used": {jobOf(secret(`{{ "a" | default (randAlphaNum 8) | b64enc }}`), secret(`{{ "a" | default (randAlphaNum 8) | b64enc }}`), "", "Secret/login"), ""},
		"a new password":                  {jobOf(secret("YQ=="), secret("{{ .Values.key | b64enc }}"), "key: CANARY-1", "Secret/login"), "restart web; update login"},

		"a lookup that decides nothing": {jobOf(nil, other(ifOutside+"{{ end }}"), "replicaCount: 2"), "update web"},
		"a lookup that decides an object": {
			jobOf(other(ifOutside+settings+"{{ end }}"), other(ifOutside+settings+"{{ end }}"), "persistence: {enabled: false}", "ConfigMap/settings"), "delete data; doubts",
		},
		"a lookup that decides a failure": {jobOf(nil, other(ifOutside+`{{ else }}{{ fail "make it" }}{{ end }}`), "replicaCount: 2"), "update web; doubts"},
		"a failure behind a list":         {jobOf(nil, other(`{{ if lookup "v1" "Node" "" "" }}{{ fail "never" }}{{ end }}`), ""), "template shop/templates/other.yaml:1: never"},

		"the release has another object": {jobOf(nil, nil, "image: {tag: '2'}", "ConfigMap/stray"), "delete stray; doubts"},
		"the old version is gone":        {oldGone, "delete data"},

		"a later Kubernetes": {jobOf(nil, files{"Chart.yaml": "kubeVersion: '>=1.34.0-0'"}, ""), "kube-version >=1.34.0-0: "},
		"this Kubernetes":    {jobOf(nil, files{"Chart.yaml": "kubeVersion: '>=1.33.0'"}, ""), ""},
		"the schema": {
			jobOf(nil, files{"values.schema.json": `{"properties": {"replicaCount": {"type": "integer"}, "key": {"pattern": "^a"}}}`}, "{replicaCount: CANARY, key: CANARY}"),
			"schema : key: must match ^a | replicaCount: got string, want integer",
		},
		"a message with a value": {
			jobOf(nil, other("\n"+`{{ fail (printf "mode %s (%s, %s) is not supported" .Values.mode (b64enc .Values.mode) (lower .Values.mode)) }}`), "mode: CANARY"),
			"template shop/templates/other.yaml:2: mode … (…, …) is not supported",
		},
		"a missing value":      {jobOf(nil, other("{{ .Values.a.b }}"), ""), "template shop/templates/other.yaml:1: nil pointer evaluating interface {}.b"},
		"text that is no YAML": {jobOf(nil, other("a: {{ .Values.a }}: ["), "a: CANARY"), "template shop/templates/other.yaml: it writes text that is not valid YAML"},
		"the environment":      {jobOf(nil, other(`{{ env "HOME" }}`), ""), `template shop/templates/other.yaml:1: function "env" not defined`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := told(t, c.job); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestASchemaFetchesNothing(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the schema was fetched") }))
	defer server.Close()
	for _, address := range []string{server.URL, "file://" + t.TempDir() + "/schema.json"} {
		job := jobOf(nil, files{"values.schema.json": fmt.Sprintf(`{"$ref": %q}`, address)}, "persistence: {enabled: false}")
		if got := told(t, job); got != "delete data; doubts" {
			t.Errorf("%s: got %q", address, got)
		}
	}
}

func TestAnInstallCreatesItsDefinitionsFirst(t *testing.T) {
	job := jobOf(nil, files{
		"crds/cart.yaml": `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: carts},
  spec: {group: shop.example, scope: Namespaced, names: {kind: Cart}, versions: [{name: v1, served: true}]}}`,
		"templates/more.yaml": "{apiVersion: shop.example/v1, kind: Cart, metadata: {name: first}}",
	}, "")
	job.APIs = objects.APIs{"v1": {}, "apps/v1": {}}
	for revision, wantsAPI := range map[int]bool{0: false, 1: true} {
		job.Revision = revision
		outcome, _ := newWorker().run(job, time.Now())
		if cart := outcome.Changes[0]; cart.Kind != "Cart" || cart.IsUnserved != wantsAPI {
			t.Errorf("at revision %d: got %+v", revision, cart)
		}
	}
}

func TestAHookLacksItsAPIOnlyIfNoOtherHookCanAddIt(t *testing.T) {
	for apiVersion, want := range map[string]bool{"policy/v1beta1": true, "shop.example/v1": false} {
		job := jobOf(nil, files{"templates/hook.yaml": "{apiVersion: " + apiVersion + ", kind: PodSecurityPolicy, metadata: {name: a, annotations: {helm.sh/hook: pre-upgrade}}}"}, "")
		job.APIs = objects.APIs{"v1": {}, "apps/v1": {}}
		if outcome, _ := newWorker().run(job, time.Now()); len(outcome.Changes) != 1 || outcome.Changes[0].IsUnserved != want {
			t.Errorf("%s: got %+v", apiVersion, outcome.Changes)
		}
	}
}
