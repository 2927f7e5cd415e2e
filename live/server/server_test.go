package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
)

// standIn serves objects by the last part of their path, and notes each request that is not a GET.
func standIn(t *testing.T, objects map[string]string) (address string, writes *[]string) {
	writes = new([]string)
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			*writes = append(*writes, r.Method+" "+r.URL.Path)
		}
		if object, exists := objects[path.Base(r.URL.Path)]; exists {
			fmt.Fprint(w, object)
		} else {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	t.Cleanup(s.Close)
	return s.URL, writes
}

func TestAServerWithoutTheMarkIsRefused(t *testing.T) {
	for _, objects := range []map[string]string{{}, {Mark: `{"value": ""}`}, {Mark: `{"value": "false", "default": "true"}`}} {
		address, writes := standIn(t, objects)
		if _, err := Connect(t.Context(), address, "token", ""); err == nil || !strings.Contains(err.Error(), "not marked as disposable") || len(*writes) > 0 {
			t.Errorf("with %v: error %v, writes %q", objects, err, *writes)
		}
	}
}

func TestOnlyARunsOwnObjectsAreRemoved(t *testing.T) {
	address, writes := standIn(t, map[string]string{
		Mark: `{"value": "true"}`, "server-version": `{"value": "v2.13.0"}`,
		"own": `{"spec": {"displayName": "cg-abcdef"}}`, "imported": `{"spec": {"displayName": "local"}}`,
	})
	s, err := Connect(t.Context(), address, "token", "")
	if err == nil {
		err = s.Remove(t.Context(), Watchlist{"/own": "a", "/imported": "b", "/gone": "c"}, "cg-abcdef")
	}
	if err != nil || !slices.Equal(*writes, []string{"DELETE /own"}) {
		t.Errorf("error %v, writes %q", err, *writes)
	}
}
