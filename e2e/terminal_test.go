package e2e

import (
	"bufio"
	"io"
	"net/http"
	"testing"

	"github.com/creack/pty"
)

func TestATerminalGetsProgressAndColour(t *testing.T) {
	for noColor, headline := range map[string]string{"": "cattleguard: \x1b[1;31mblocked", "1": "cattleguard: blocked"} {
		r := newRepository(t).stack("prod", "rev-drop-used")
		r.env["NO_COLOR"] = noColor
		server, seen := r.connect(), make(chan struct{})
		server.Override("/v3/clusters", func(w http.ResponseWriter, request *http.Request) {
			select {
			case <-seen:
				server.Serve(w, request)
			case <-request.Context().Done():
			}
		})
		command := r.command(t.Context(), binary, "check", "prod")
		command.Stdin = nil
		terminal := must(pty.Start(command))
		screen := bufio.NewReader(terminal)
		progress, _ := screen.ReadString(',')
		close(seen)
		rest, _ := io.ReadAll(screen)
		terminal.Close()
		equal(t, "failed", command.Wait() != nil, true)
		contains(t, progress, "Reading Rancher: ", "lookups done")
		contains(t, string(rest), "\r\x1b[K"+headline)
	}
}
