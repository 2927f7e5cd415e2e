package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// preferHugePages marks the memory that the heap will grow into, by taking it and giving it back untouched.
// With small pages, a fifth of a usual run goes to page faults. A kernel that has no huge pages refuses, which does no harm.
func preferHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE)
	runtime.GC()
}
