package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// progress keeps one line up to date while Rancher is slow, and shows nothing if it is quick.
type progress struct {
	terminal io.Writer
	interval time.Duration

	mutex       sync.Mutex
	done, total int
	started     time.Time
	timer       *time.Timer
	shown       bool
}

const clearLine = "\r\x1b[K"

func newProgress(terminal io.Writer) *progress {
	return &progress{terminal: terminal, interval: time.Second}
}

func (p *progress) update(done, total int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done, p.total = done, total
	switch done {
	case 0:
		p.started, p.timer = time.Now(), time.AfterFunc(p.interval, p.tick)
	case total:
		p.timer.Stop()
		if p.shown {
			fmt.Fprint(p.terminal, clearLine)
		}
	}
}

func (p *progress) tick() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.done < p.total {
		p.shown = true
		fmt.Fprintf(p.terminal, "%sReading Rancher: %d of %d lookups done, %s", clearLine, p.done, p.total, time.Since(p.started).Round(time.Second))
		p.timer.Reset(p.interval)
	}
}
