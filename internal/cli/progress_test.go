package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyWhileRancherIsSlow(t *testing.T) {
	for wait, want := range map[time.Duration]string{
		500 * time.Millisecond:  "",
		1500 * time.Millisecond: clearLine + "Reading Rancher: 1 of 2 lookups done, 1s" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := newProgress(&terminal)
			p.update(0, 2)
			p.update(1, 2)
			time.Sleep(wait)
			p.update(2, 2)
			time.Sleep(time.Minute)
			if terminal.String() != want {
				t.Errorf("after %s the terminal has %q, want %q", wait, terminal.String(), want)
			}
		})
	}
}
