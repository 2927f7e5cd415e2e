package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestSnapshots(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("a", "rev-drop-used").stack("b", "project-delete-inhabited")
	server := r.connect()
	_, live := r.check("a", "b")
	whole, forA := r.run("snapshot").exits(0).stdout, r.run("snapshot", "a").exits(0).stdout
	server.Close()
	takenAgo := func(age time.Duration) string {
		return regexp.MustCompile(`"taken_at": ".*"`).ReplaceAllString(whole, `"taken_at": "`+time.Now().Add(-age).Format(time.RFC3339)+`"`)
	}
	for name, c := range map[string]struct{ text, maxAge, want, says string }{
		"whole":           {takenAgo(3 * time.Hour), "24h", outcome(live), "(3 hours old)"},
		"too old":         {takenAgo(25 * time.Hour), "24h", "incomplete unverified:stale-snapshot", "older than 24h"},
		"old but allowed": {takenAgo(72 * time.Hour), "0", outcome(live), "(3 days old)"},
		"from the future": {takenAgo(-time.Hour), "24h", "incomplete unverified:stale-snapshot", "check the clocks"},
		"lacks a lookup":  {forA, "24h", "fail error:revision-in-use unverified:not-in-snapshot", "the snapshot lacks"},
		"cut off":         {whole[:len(whole)/2], "24h", "incomplete", "cut off"},
		"newer":           {strings.Replace(whole, `"version": 1`, `"version": 2`, 1), "24h", "incomplete", "upgrade cattleguard"},
	} {
		arguments := []string{"--snapshot", "snapshot.json", "--snapshot-max-age", c.maxAge, "a", "b"}
		got, parsed := r.write("snapshot.json", c.text).check(arguments...)
		equal(t, name, outcome(parsed), c.want)
		equal(t, name+" exits 0", got.code == 0, false)
		r.run(append([]string{"check"}, arguments...)...).says(c.says)
	}
}

func TestASnapshotKeepsWhatTheTokenCouldNotSee(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("a", "rev-drop-used")
	blind(r.connect())
	r.write("snapshot.json", r.run("snapshot").exits(0).says("will be unverified").stdout)
	_, got := r.check("--snapshot", "snapshot.json", "a")
	equal(t, "outcome", outcome(got), "incomplete unverified:partial")

	r.connect()
	r.env["RANCHER_TOKEN_KEY"] = "token-wrong:CANARY"
	equal(t, "output", r.run("snapshot").exits(2).says("401").stdout, "")
}

// What users have stored must open in every later release.
func TestStoredFormatsStillOpen(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("envs/prod", "rev-drop-used").stack("envs/old", "cluster-removed")
	for _, name := range []string{"config.yaml", "snapshot.json", "report.json"} {
		r.write(name, read("../testdata/formats/v1/"+name))
	}
	const want = "fail error:revision-in-use waived:cluster-destroyed"
	_, fresh := r.check("--config", "config.yaml", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", "envs")
	stored := r.run("report", "--format", "json", "report.json").exits(1).report()
	equal(t, "the outcome from the stored files", outcome(fresh), want)
	equal(t, "the stored outcome", outcome(stored), want)
	r.write("config.yaml", r.read("config.yaml")+stored.Findings[0].Waiver)
	r.run("check", "--config", "config.yaml", "--snapshot", "snapshot.json", "--snapshot-max-age", "0", "envs").
		exits(0).says("2 waived", "replace it with "+fresh.Findings[0].Fingerprint)
}
