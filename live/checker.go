//go:build live

package main

import (
	"bytes"
	"context"
	"errors"
	"net/http/httptest"
	"strings"

	"github.com/cattleguard/cattleguard/live/recording"
	"github.com/cattleguard/cattleguard/live/scenario"
)

// check runs the checker on a saved plan, with the reader's token, and keeps all that it read.
func (l *lab) check(ctx context.Context, w workspace, plan []byte) (report scenario.Report, read recording.Check, err error) {
	recorder := recording.NewRecorder(l.server.URL, l.server.Transport())
	front := httptest.NewServer(recorder)
	defer front.Close()
	w.Dir = w.With("RANCHER_URL="+front.URL, "RANCHER_TOKEN_KEY="+l.readerToken, "RANCHER_CA_CERTS=")
	if l.record {
		// A snapshot asks for every list, so the recording also serves rules that come to need more.
		if _, err := w.Shell(ctx, "cattleguard snapshot >snapshot.json"); err != nil {
			return report, read, err
		}
	}
	report, printed, err := w.Check(ctx)
	if err != nil {
		return report, read, err
	}
	if _, secret, _ := strings.Cut(l.readerToken, ":"); bytes.Contains(printed, []byte("CANARY")) || bytes.Contains(printed, []byte(secret)) {
		return report, read, errors.New("the report holds a secret")
	}
	files, err := w.sources()
	return report, recording.Check{Plan: plan, Files: files, Answers: recorder.Answers()}, errors.Join(err, w.Write("report.json", string(printed)))
}
