// Package ranchertest is a Rancher server on loopback, for tests.
package ranchertest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/cattleguard/cattleguard/internal/textio"
)

const (
	// Token is the only one that the server accepts.
	Token = "token-test:CANARY-rancher-token"
	// PublicURL is the server's name for itself, which its links use.
	PublicURL = "https://rancher.example.test"
)

// Lists maps a list's path to its objects, as JSON. The local cluster's are under /v1.
type Lists map[string][]json.RawMessage

// Recorded reads lists from a file.
func Recorded(file string) (lists Lists, err error) {
	data, err := textio.ReadFile(file, 64<<20)
	if err == nil {
		err = json.Unmarshal(data, &lists)
	}
	return lists, err
}

// Add appends objects to the list at path.
func (l Lists) Add(path string, objects ...string) Lists {
	l[path] = append([]json.RawMessage{}, l[path]...)
	for _, object := range objects {
		l[path] = append(l[path], json.RawMessage(object))
	}
	return l
}

// Minimal is a server that knows its own name and has only the local cluster.
func Minimal() Lists {
	return Lists{}.
		Add("/v3/settings", `{"id": "server-url", "value": "`+PublicURL+`"}`, `{"id": "server-version", "value": "v2.11.1"}`).
		Add("/v3/clusters", `{"id": "local", "name": "local"}`)
}

// Server pages its lists as Rancher does.
type Server struct {
	*httptest.Server
	PageSize int
	// SQLCache makes /v1 answer as it does from Rancher 2.12 on: in one page, with "id" twice in each object.
	SQLCache bool

	lists     Lists
	mutex     sync.Mutex
	overrides map[string]http.HandlerFunc
	requests  []string
}

// New returns a server that has not started.
func New(lists Lists) *Server {
	s := &Server{lists: lists, overrides: map[string]http.HandlerFunc{}, PageSize: 25, SQLCache: true}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.handlerFor(r)(w, r) }))
	return s
}

// Start returns a server that runs until the test ends, and fails it on any request but GET.
func Start(t testing.TB, lists Lists) *Server {
	s := New(lists)
	s.Start()
	t.Cleanup(func() {
		s.CloseClientConnections()
		s.Close()
		for _, request := range s.Requests() {
			if !strings.HasPrefix(request, "GET ") {
				t.Errorf("%s: the client must only read", request)
			}
		}
	})
	return s
}

// Override answers the paths that start with prefix. The longest prefix wins.
func (s *Server) Override(prefix string, handler http.HandlerFunc) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.overrides[prefix] = handler
}

// Requests lists what was asked for, as in "GET /v3/clusters?limit=-1".
func (s *Server) Requests() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// Env gives the variables that lead to the server.
func (s *Server) Env() map[string]string {
	return map[string]string{"RANCHER_URL": s.URL, "RANCHER_TOKEN_KEY": Token}
}

func (s *Server) handlerFor(r *http.Request) http.HandlerFunc {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.requests = append(s.requests, r.Method+" "+r.URL.RequestURI())
	for end := len(r.URL.Path); end > 0; end-- {
		if handler := s.overrides[r.URL.Path[:end]]; handler != nil {
			return handler
		}
	}
	return s.Serve
}

// Answer returns a handler that always gives the same response.
func Answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

// Silence holds a request until the client gives up.
func Silence(_ http.ResponseWriter, r *http.Request) {
	<-r.Context().Done()
}

// Serve is the server's own answer, whatever is overridden.
func (s *Server) Serve(w http.ResponseWriter, r *http.Request) {
	path := strings.TrimPrefix(r.URL.Path, "/k8s/clusters/local")
	objects, listed := s.lists[path]
	id, isSetting := strings.CutPrefix(path, "/v3/settings/")
	switch {
	case r.Header.Get("Authorization") != "Bearer "+Token:
		Answer(http.StatusUnauthorized, `{"type": "error", "status": "401", "message": "Unauthorized 401: must authenticate"}`)(w, r)
	case r.URL.Query().Has("link"):
		Answer(http.StatusNotFound, "")(w, r)
	case strings.Contains(r.Header.Get("Accept"), "as=Table"):
		writeTable(w, objects)
	case strings.Contains(path, "/api/") || strings.Contains(path, "/apis/"):
		fmt.Fprint(w, `{"metadata": {}, "items": []}`)
	case isSetting && indexOf(s.lists["/v3/settings"], id) >= 0:
		fmt.Fprint(w, string(s.lists["/v3/settings"][indexOf(s.lists["/v3/settings"], id)]))
	case s.SQLCache && strings.Contains(path, "/v1/"):
		writeCachedList(w, objects)
	case listed || strings.Contains(path, "/v1/"):
		s.writePage(w, r.URL, objects)
	default:
		Answer(http.StatusNotFound, `{"type": "error", "code": "NotFound", "message": "failed to find schema"}`)(w, r)
	}
}

func idOf(object json.RawMessage) string {
	var fields struct{ ID string }
	_ = json.Unmarshal(object, &fields)
	return fields.ID
}

func indexOf(objects []json.RawMessage, id string) int {
	return slices.IndexFunc(objects, func(object json.RawMessage) bool { return idOf(object) == id })
}

// writePage pages /v3 by marker and /v1 by continue. The links name another host, as behind a proxy.
func (s *Server) writePage(w http.ResponseWriter, asked *url.URL, objects []json.RawMessage) {
	start, _ := strconv.Atoi(asked.Query().Get("continue"))
	if marker := asked.Query().Get("marker"); marker != "" {
		start = max(indexOf(objects, marker), 0)
	}
	end := min(start+s.PageSize, len(objects))
	page := map[string]any{"type": "collection", "data": objects[start:end]}
	if strings.HasPrefix(asked.Path, "/v3/") {
		pagination := map[string]any{"partial": len(objects) > s.PageSize, "total": len(objects)}
		if end < len(objects) {
			pagination["next"] = PublicURL + asked.Path + "?marker=" + url.QueryEscape(idOf(objects[end]))
		}
		page["pagination"] = pagination
	} else {
		page["count"] = end - start
		if end < len(objects) {
			page["continue"] = strconv.Itoa(end)
		}
	}
	_ = json.NewEncoder(w).Encode(page)
}

func writeCachedList(w http.ResponseWriter, objects []json.RawMessage) {
	doubled := make([]string, len(objects))
	for i, object := range objects {
		doubled[i] = fmt.Sprintf(`{"id": %q, %s`, idOf(object), strings.TrimSpace(string(object))[1:])
	}
	fmt.Fprintf(w, `{"type": "collection", "count": %d, "data": [%s]}`, len(objects), strings.Join(doubled, ","))
}

// writeTable gives each secret's name and type, as Kubernetes does when it is asked for a table.
func writeTable(w http.ResponseWriter, objects []json.RawMessage) {
	rows := make([]string, len(objects))
	for i, object := range objects {
		var fields struct{ Type string }
		_ = json.Unmarshal(object, &fields)
		rows[i] = fmt.Sprintf(`{"cells": [%q, %q], "object": null}`, idOf(object), fields.Type)
	}
	fmt.Fprintf(w, `{"kind": "Table", "columnDefinitions": [{"name": "Name"}, {"name": "Type"}], "rows": [%s]}`, strings.Join(rows, ","))
}
