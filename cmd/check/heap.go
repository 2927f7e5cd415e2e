package main

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// usualHeap is more than a usual plan takes in all, so such a run spends no time on collecting garbage.
const usualHeap = 160 << 20

func tuneHeap() {
	debug.SetGCPercent(-1)
	preferHugePages(usualHeap)
	go paceCollections()
}

// paceCollections lets the heap grow by usualHeap between collections, or by half if that is more.
// Go's own setting is one factor for any size, so this sets it anew after each collection.
// It polls for those: a cleanup waits for the sweep, which a busy program puts off until the next collection.
func paceCollections() {
	// Go reckons with a heap of at least this size.
	const smallestHeap = 4 << 20
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var paced uint64
	for tick := time.Tick(50 * time.Millisecond); ; <-tick {
		metrics.Read(sample)
		if live := max(sample[0].Value.Uint64(), smallestHeap); live != paced {
			debug.SetGCPercent(int(100 * max(usualHeap, live/2) / live))
			paced = live
		}
	}
}
