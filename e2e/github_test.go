package e2e

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const (
	githubToken = "CANARY-github-token"
	botLogin    = "github-actions[bot]"
)

type user struct {
	Login string `json:"login"`
}

type comment struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
	User user   `json:"user"`
}

// review is of the head commit, unless it names another.
type review struct {
	User   user   `json:"user"`
	State  string `json:"state"`
	Commit string `json:"commit_id"`
}

// fakeGitHub serves pull request 7 of acme/infra, under GitHub Enterprise Server's paths.
type fakeGitHub struct {
	*httptest.Server
	sync.Mutex
	comments []comment
	login    string
	head     string
	reviews  []review
	// team has the members of acme/platform.
	team []user
	// baseFiles are the base commit's, by path. With none, the commit cannot be read.
	baseFiles map[string]string
	// baseLinks are the base commit's files that are symbolic links.
	baseLinks []string
	// refuse may answer a request in the server's place.
	refuse   func(w http.ResponseWriter, r *http.Request) bool
	requests []string
}

type object = map[string]any

func startGitHub(t *testing.T) *fakeGitHub {
	g := &fakeGitHub{login: botLogin, refuse: func(http.ResponseWriter, *http.Request) bool { return false }}
	const repo = "/api/v3/repos/acme/infra"
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+repo+"/issues/7/comments", func(w http.ResponseWriter, r *http.Request) { replyPage(w, r, g.comments) })
	mux.HandleFunc("GET "+repo+"/pulls/7/reviews", g.listReviews)
	mux.HandleFunc("GET /api/v3/orgs/acme/teams/platform/members", func(w http.ResponseWriter, r *http.Request) { replyPage(w, r, g.team) })
	mux.HandleFunc("POST "+repo+"/issues/7/comments", g.writeComment)
	mux.HandleFunc("PATCH "+repo+"/issues/comments/{id}", g.writeComment)
	mux.HandleFunc("GET "+repo+"/git/trees/{commit}", g.tree)
	mux.HandleFunc("GET "+repo+"/git/blobs/{id}", g.blob)
	mux.HandleFunc("GET "+repo+"/pulls/7", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, object{"number": 7, "user": user{"author"}, "head": object{"sha": g.head}})
	})
	mux.HandleFunc("POST /api/graphql", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, object{"data": object{"viewer": user{g.login}}})
	})
	mux.HandleFunc("GET /api/v3/user", func(w http.ResponseWriter, _ *http.Request) { forbid(w) })
	g.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.Lock()
		defer g.Unlock()
		g.requests = append(g.requests, r.Method+" "+r.URL.Path)
		if r.Header.Get("Authorization") != "Bearer "+githubToken {
			reply(w, 401, object{"message": "Bad credentials"})
		} else if !g.refuse(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(g.Close)
	return g
}

func reply(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func forbid(w http.ResponseWriter) {
	reply(w, 403, object{"message": "Resource not accessible by integration"})
}

func (g *fakeGitHub) add(login, body string) {
	g.comments = append(g.comments, comment{len(g.comments) + 1, body, user{login}})
}

func (g *fakeGitHub) listReviews(w http.ResponseWriter, r *http.Request) {
	reviews := slices.Clone(g.reviews)
	for i := range reviews {
		reviews[i].Commit = cmp.Or(reviews[i].Commit, g.head)
	}
	replyPage(w, r, reviews)
}

func replyPage[T any](w http.ResponseWriter, r *http.Request, items []T) {
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	start := min((max(page, 1)-1)*100, len(items))
	end := min(start+100, len(items))
	if end < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?page=%d>; rel="next"`, r.Host, r.URL.Path, max(page, 1)+1))
	}
	reply(w, 200, items[start:end])
}

func (g *fakeGitHub) writeComment(w http.ResponseWriter, r *http.Request) {
	var sent comment
	id, _ := strconv.Atoi(r.PathValue("id"))
	switch {
	case json.NewDecoder(r.Body).Decode(&sent) != nil || len(sent.Body) > 65_536:
		reply(w, 422, object{"message": "Validation Failed"})
	case id == 0:
		g.add(g.login, sent.Body)
		reply(w, 201, sent)
	default:
		g.comments[id-1].Body = sent.Body
		reply(w, 200, sent)
	}
}

func blobID(content string) string { return fmt.Sprintf("%.20x", sha256.Sum256([]byte(content))) }

func (g *fakeGitHub) tree(w http.ResponseWriter, _ *http.Request) {
	if g.baseFiles == nil {
		forbid(w)
		return
	}
	var entries []object
	for path, content := range g.baseFiles {
		mode := map[bool]string{false: "100644", true: "120000"}[slices.Contains(g.baseLinks, path)]
		entries = append(entries, object{"path": path, "mode": mode, "type": "blob", "sha": blobID(content)})
	}
	reply(w, 200, object{"tree": entries})
}

func (g *fakeGitHub) blob(w http.ResponseWriter, r *http.Request) {
	for _, content := range g.baseFiles {
		if blobID(content) == r.PathValue("id") && strings.Contains(r.Header.Get("Accept"), "raw") {
			fmt.Fprint(w, content)
			return
		}
	}
	http.NotFound(w, r)
}
