package render

import (
	"strings"
	"testing"
	"time"
)

func TestAChartPastALimitEndsOnlyItself(t *testing.T) {
	for want, c := range map[string]struct {
		chart files
		limit time.Duration
	}{
		"still rendering": {files{"templates/more.yaml": "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}"}, 200 * time.Millisecond},
		"MiB of memory":   {files{"templates/more.yaml": `{{ repeat 2000000000 "a" | len }}`}, time.Minute},
		"unpacks to more": {files{"large": strings.Repeat("a", unpackedLimit)}, time.Minute},
	} {
		t.Run(want, func(t *testing.T) {
			sandbox := &Sandbox{Limit: c.limit}
			defer sandbox.Close()
			job := jobOf(nil, c.chart, "")
			job.After.Chart.Digest = want
			if _, err := sandbox.Run(*job); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			sandbox.Limit = time.Minute
			if outcome, err := sandbox.Run(*jobOf(nil, nil, "replicaCount: 2")); err != nil || len(outcome.Changes) != 1 {
				t.Errorf("the next chart gave %+v, %v", outcome, err)
			}
		})
	}
}
