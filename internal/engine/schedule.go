package engine

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// runAll spreads the jobs over the processors, the largest first. It gives up on the rest at the
// deadline, since some builtins do not watch it.
func runAll(ctx context.Context, tasks []rule.Task, jobs []func() Result) []Result {
	type finished struct {
		index  int
		result Result
	}
	order := make([]int, len(tasks))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return tasks[b].Size() - tasks[a].Size() })
	pending, done := make(chan int, len(tasks)), make(chan finished, len(tasks))
	for _, i := range order {
		pending <- i
	}
	close(pending)
	for range min(runtime.GOMAXPROCS(0), len(tasks)) {
		go func() {
			for i := range pending {
				done <- finished{i, runOne(tasks[i], jobs[i])}
			}
		}()
	}
	results := make([]Result, len(tasks))
	for range tasks {
		select {
		case next := <-done:
			results[next.index] = next.result
		case <-ctx.Done():
		}
	}
	for i := range results {
		if results[i].Task.Rule == nil {
			results[i] = Result{Task: tasks[i], Err: context.Cause(ctx)}
		}
	}
	return results
}

func runOne(task rule.Task, job func() Result) (result Result) {
	result.Task = task
	defer crash.Catch(&result.Err)
	return job()
}

// Rules may use this much memory, and a multiple of what the plans and live state take already.
const (
	spareMemory    = 512 << 20
	memoryMultiple = 5
)

// limitMemory cancels the context when the heap outgrows the limit. OPA has no limit of its own,
// but it checks for cancellation at every step.
func limitMemory(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	limit := spareMemory + memoryMultiple*heapBytes()
	go func() {
		ticker := time.NewTicker(5 * time.Millisecond)
		defer ticker.Stop()
		for heapFits(limit) {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
		}
		cancel(fmt.Errorf("stopped, since the rules took more memory than the limit of %d MiB", limit>>20))
	}()
	return ctx, func() { cancel(nil) }
}

// heapFits does not hold garbage against the rules: between collections it can be most of the heap.
func heapFits(limit uint64) bool {
	if heapBytes() > limit {
		runtime.GC()
	}
	return heapBytes() <= limit
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
