package recording

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/live/scenario"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ask(handler http.Handler, method, target string) (int, string) {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, target, nil))
	return response.Code, string(must(io.ReadAll(response.Body)))
}

func TestTheServersBytesSurviveSavingAndSharing(t *testing.T) {
	// Rancher 2.13 repeats "id", which decoding and encoding again would hide.
	common := `{"id":"a", "id":"a","text":"<` + strings.Repeat("x", shortestShared) + `>"}`
	body := func(own string) string { return `{"data":[` + common + `, {"id":"` + own + `"}]}` + "\n" }
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, body(r.URL.Query().Get("own"))) }))
	defer upstream.Close()
	var recordings []Recording
	for _, name := range []string{"one", "two"} {
		recorder := NewRecorder(must(url.Parse(upstream.URL)), upstream.Client().Transport)
		ask(recorder, http.MethodGet, "/v1/list?own="+name)
		if status, _ := ask(recorder, http.MethodDelete, "/v1/list"); status != http.StatusMethodNotAllowed {
			t.Errorf("a DELETE got %d", status)
		}
		recordings = append(recordings, Recording{Scenario: name, Variant: scenario.Written, Applied: Check{Answers: recorder.Answers()}})
	}
	root := t.TempDir()
	if err := Save(root, recordings); err != nil {
		t.Fatal(err)
	}
	if stored := must(loadAbridged(root))[0].Applied.Answers["/v1/list?own=one"].Body; !slices.Contains(stored, referenceTo(common)) {
		t.Errorf("the common object is not shared: %q", stored)
	}
	loaded := must(Load(root))[1].Applied
	if _, got := ask(loaded, http.MethodGet, "/v1/list?own=two"); got != body("two") {
		t.Errorf("replayed %s, want %s", got, body("two"))
	}
	if status, _ := ask(loaded, http.MethodGet, "/v1/other"); status != http.StatusNotImplemented {
		t.Errorf("what was not recorded got %d", status)
	}
}

func TestOnePathKeepsAnAnswerForEachQueryAndForm(t *testing.T) {
	const notText = "\x1f\x8b\xff"
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, notText, r.URL.RawQuery, r.Header.Get("Accept"))
	}))
	defer upstream.Close()
	askInEachWay := func(handler http.Handler) {
		for _, query := range []string{"link=chart", "link=index"} {
			for _, form := range []string{"application/json", "application/json;as=Table"} {
				request, response := httptest.NewRequest(http.MethodGet, "/v1/repository?"+query, nil), httptest.NewRecorder()
				request.Header.Set("Accept", form)
				handler.ServeHTTP(response, request)
				if got, want := response.Body.String(), notText+query+form; got != want {
					t.Errorf("%T gave %q, want %q", handler, got, want)
				}
			}
		}
	}
	recorder := NewRecorder(must(url.Parse(upstream.URL)), upstream.Client().Transport)
	askInEachWay(recorder)
	// Scrubbing takes the recording through JSON, as saving does.
	askInEachWay(must(Recording{Applied: Check{Answers: recorder.Answers()}}.Scrubbed(nil)).Applied)
}

func TestSecretsAndHostsAreReplaced(t *testing.T) {
	secret := strings.Repeat("b2", 27)
	r := Recording{Applied: Check{
		Plan:    json.RawMessage(`{"token":"token-abcde:` + secret + `"}`),
		Answers: map[string]Answer{"/v3": {Body: []string{`"https://10.0.0.1:8443/v3/import/` + secret + `_c-1.yaml"`}}},
	}}
	got := must(r.Scrubbed(map[string]string{"10.0.0.1:8443": "rancher.example.test"})).Applied
	standIn := strings.TrimSuffix(strings.TrimPrefix(string(got.Plan), `{"token":"token-abcde:`), `"}`)
	want := []string{`"https://rancher.example.test/v3/import/` + standIn + `_c-1.yaml"`}
	if !strings.HasPrefix(standIn, "CANARY") || !reflect.DeepEqual(got.Answers["/v3"].Body, want) {
		t.Errorf("got %s and %q", got.Plan, got.Answers["/v3"].Body)
	}
}

func TestOnlyHarmThatWasSeenIsConfirmed(t *testing.T) {
	evidence := must(Confirmations("../.."))
	if !slices.Contains(evidence.Confirmed["namespace-deleted"], "namespace-removed") || !slices.Contains(evidence.Pasted["namespace-deleted"], "namespace-removed") {
		t.Errorf("namespace-removed neither confirms its rule nor pastes its fix: %+v", evidence)
	}
	if len(evidence.Confirmed["etcd-restore"]) > 0 || len(evidence.Accepted["etcd-restore"]) == 0 {
		t.Errorf("a restore takes machines, so it can only have been accepted: %+v", evidence)
	}
}
