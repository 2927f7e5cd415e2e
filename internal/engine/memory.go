package engine

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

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
		if outgrows(ctx, limit) {
			cancel(fmt.Errorf("stopped, since the rules took more memory than the limit of %d MiB", limit>>20))
		}
	}()
	return ctx, func() { cancel(nil) }
}

// outgrows watches the heap until the context ends. It does not hold garbage against the rules, so it collects
// that before it decides. The heap must then grow by a quarter of the limit before it collects again.
func outgrows(ctx context.Context, limit uint64) bool {
	ticker := time.NewTicker(5 * time.Millisecond)
	defer ticker.Stop()
	for collectAt := limit; ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return false
		}
		if heapBytes() > collectAt {
			runtime.GC()
			kept := heapBytes()
			if kept > limit {
				return true
			}
			collectAt = max(limit, kept+limit/4)
		}
	}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
