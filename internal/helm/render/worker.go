package render

import (
	"encoding/json"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
)

const (
	workerVariable = "CATTLEGUARD_RENDER_WORKER"
	memoryLimit    = 1 << 30
	unpackedLimit  = 64 << 20
	stackLimit     = 256 << 20
)

type request struct {
	Describe *Archive
	Job      *Job
	Limit    time.Duration
}

type answer struct {
	Metadata Metadata
	Outcome  Outcome
	Error    string
}

// Any program that links this package is its own worker, a test's too.
func init() {
	if os.Getenv(workerVariable) != "" {
		serve()
		os.Exit(0)
	}
}

// serve answers until the parent closes its input.
func serve() {
	archive.MaxDecompressedChartSize = unpackedLimit
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(memoryLimit / 2)
	debug.SetMaxStack(stackLimit)
	go watchLimits(os.Getppid())
	w, requests := newWorker(), json.NewDecoder(os.Stdin)
	for {
		var asked request
		if requests.Decode(&asked) != nil || json.NewEncoder(os.Stdout).Encode(w.answer(asked)) != nil {
			return
		}
	}
}

// watchLimits also ends a chart that would spin for ever once its parent, which keeps the time, has been killed.
func watchLimits(parent int) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(5 * time.Millisecond) {
		metrics.Read(samples)
		if samples[0].Value.Uint64()-samples[1].Value.Uint64() > memoryLimit || os.Getppid() != parent {
			os.Exit(1)
		}
	}
}

// worker keeps what the jobs of one run share.
type worker struct {
	charts  map[string]*loaded
	ignored map[ignoredKey][]Ignored
}

func newWorker() *worker {
	return &worker{charts: map[string]*loaded{}, ignored: map[ignoredKey][]Ignored{}}
}

func (w *worker) answer(asked request) (got answer) {
	var err error
	if asked.Describe != nil {
		got.Metadata, err = w.describe(*asked.Describe)
	} else {
		got.Outcome, err = w.run(asked.Job, time.Now().Add(asked.Limit/2))
	}
	if err != nil {
		got.Error = err.Error()
	}
	return got
}
