package rancher

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const workspaceSecrets = "/api/v1/namespaces/fleet-default/secrets"

func readSecretNames(t *testing.T, handler http.HandlerFunc) List {
	t.Helper()
	server := ranchertest.Start(t, ranchertest.Minimal())
	server.Override(workspaceSecrets, handler)
	return read(t, server, DefaultTimeouts, "secret_names/fleet-default")["secret_names/fleet-default"]
}

func TestSecretsAreAskedForOnlyAsATableWithoutObjects(t *testing.T) {
	got := readSecretNames(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Accept") != "application/json;as=Table;g=meta.k8s.io;v=v1" || r.URL.Query().Get("includeObject") != "None" {
			t.Errorf("%s, as %s, would bring secrets", r.URL, r.Header.Get("Accept"))
		}
		name, next := "first", "more"
		if r.URL.Query().Get("continue") == "more" {
			name, next = "second", ""
		}
		fmt.Fprintf(w, `{"kind": "Table", "metadata": {"continue": %q}, "rows": [{"cells": [%q, "Opaque", 2], "object": null}],
			"columnDefinitions": [{"name": "Name"}, {"name": "Type"}, {"name": "Data"}]}`, next, name)
	})
	want := List{Status: OK, Items: map[string]Object{"first": {"name": "first", "type": "Opaque"}, "second": {"name": "second", "type": "Opaque"}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestATableThatCannotBeReadIsNotEmpty(t *testing.T) {
	for name, c := range map[string]struct {
		status int
		body   string
		want   Status
	}{
		"the role may not list secrets": {http.StatusForbidden, "", Partial},
		"the server fails":              {http.StatusInternalServerError, "", ServerError},
		"it sends the objects":          {http.StatusOK, `{"kind": "SecretList", "items": [{"data": {"a": "CANARY"}}]}`, BadResponse},
		"a row has no name":             {http.StatusOK, `{"kind": "Table", "rows": [{"cells": ["a"]}]}`, BadResponse},
	} {
		if got := readSecretNames(t, ranchertest.Answer(c.status, c.body)); got.Status != c.want || len(got.Items) > 0 {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}
