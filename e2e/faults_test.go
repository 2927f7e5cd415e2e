package e2e

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
)

const leak = `{"message": "CANARY-from-the-server"}`

func endless(prefix, repeated string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		chunk := strings.Repeat(repeated, 1+(64<<10)/len(repeated))
		for _, err := io.WriteString(w, prefix); err == nil; {
			_, err = io.WriteString(w, chunk)
		}
	}
}

// The plan is harmless on a healthy server, so a fault that went unnoticed would show as a pass.
func TestAFaultyRancherIsNeverSafe(t *testing.T) {
	t.Parallel()
	elsewhere := ranchertest.Start(t, recorded())
	t.Cleanup(func() { equal(t, "requests to another host", len(elsewhere.Requests()), 0) })
	page := func(rest string) http.HandlerFunc {
		return ranchertest.Answer(200, `{"type": "collection", "data": [{"id": "c-1"}]`+rest)
	}
	for name, c := range map[string]struct {
		handler    http.HandlerFunc
		code, says string
	}{
		"401":           {ranchertest.Answer(401, leak), "unauthorized", "401 Unauthorized: the token is wrong"},
		"403":           {ranchertest.Answer(403, leak), "forbidden", "403 Forbidden"},
		"404":           {ranchertest.Answer(404, leak), "forbidden", "404 Not Found"},
		"429":           {ranchertest.Answer(429, leak), "server-error", "429 Too Many Requests"},
		"500":           {ranchertest.Answer(500, leak), "server-error", "500 Internal Server Error"},
		"503":           {ranchertest.Answer(503, leak), "server-error", "503 Service Unavailable"},
		"a login page":  {ranchertest.Answer(200, "\n<html>Sign in CANARY</html>"), "bad-response", "HTML page"},
		"other JSON":    {ranchertest.Answer(200, leak), "bad-response", "not a Rancher collection"},
		"no JSON":       {ranchertest.Answer(200, "CANARY"), "bad-response", "not the JSON that Rancher sends"},
		"an empty body": {ranchertest.Answer(200, ""), "bad-response", "cut off"},
		"a cut body":    {page(""), "bad-response", "cut off"},
		"a paging loop": {page(`, "pagination": {"next": "` + elsewhere.URL + `/v3/clusters?marker=c-1"}}`), "bad-response", "loop"},
		"a missing page": {
			page(`, "pagination": {"partial": true, "total": 9}}`), "bad-response", "part of a list",
		},
		"an endless string": {endless(`{"data": [{"id": "`, "x"), "bad-response", "does not end"},
		"an endless list":   {endless(`{"data": [`, `{"id": "c-1"},`), "", ""},
		"silence":           {ranchertest.Silence, "timeout", "timed out"},
		"a redirect": {
			func(w http.ResponseWriter, r *http.Request) {
				http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusFound)
			},
			"bad-response", "redirects to another host",
		},
		"a dropped connection": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "bad-response", "cut off"},
	} {
		for _, prefix := range []string{"/", "/v3/clusters"} {
			t.Run(name+" at "+prefix, func(t *testing.T) {
				t.Parallel()
				r := newRepository(t).stack("prod", "project-delete-empty")
				server := r.connect()
				server.Override(prefix, c.handler)
				timeout := "60s"
				if c.code == "timeout" || c.code == "" {
					timeout = "2s"
				}
				got, parsed := r.check("--timeout", timeout, "prod")
				got.exits(2)
				equal(t, "verdict", parsed.Verdict, "incomplete")
				if prefix != "/" {
					got.says(c.says, `"code": "`+c.code)
				}
				if count := len(server.Requests()); count > 60 {
					t.Errorf("%d requests", count)
				}
			})
		}
	}
}

func TestCertificates(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "project-delete-empty")
	server := ranchertest.New(recorded())
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	maps.Copy(r.env, server.Env())
	r.run("check", "prod").exits(2).says("TLS certificate was refused", "RANCHER_CA_CERTS")
	equal(t, "requests before the server is trusted", len(server.Requests()), 0)

	r.env["RANCHER_CA_CERTS"] = "/path/to/ca.pem"
	r.run("check", "prod").exits(2).says("it takes PEM text")
	r.env["RANCHER_CA_CERTS"] = string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	r.run("check", "prod").exits(0)
	r.env["RANCHER_CA_CERTS"], r.env["RANCHER_INSECURE"] = "", "true"
	r.run("check", "prod").exits(0)
}

func TestAProxyIsUsed(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "rev-drop-used")
	// The recorded server answers in the proxy's place; the name is never resolved.
	r.env["HTTP_PROXY"] = r.connect().URL
	r.env["RANCHER_URL"] = "http://rancher.example.test/v3"
	r.run("check", "prod").exits(1).says("422")
}

func TestAServerThatIsDown(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "project-delete-empty")
	r.connect().Close()
	r.run("check", "prod").exits(2).says("the connection to Rancher failed", "refused")
}

func TestCtrlCStopsAWaitingRun(t *testing.T) {
	r := newRepository(t).stack("prod", "project-delete-empty")
	waiting := make(chan struct{})
	asked := sync.OnceFunc(func() { close(waiting) })
	r.connect().Override("/", func(w http.ResponseWriter, request *http.Request) {
		asked()
		ranchertest.Silence(w, request)
	})
	command := r.command(t.Context(), binary, "check", "prod")
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	<-waiting
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	equal(t, "the end", fmt.Sprint(command.Wait()), "signal: interrupt")
}
