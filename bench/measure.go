//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"log"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// cost is a whole process's wall time, and its peak resident memory in MiB.
type cost struct {
	time   time.Duration
	memory float64
}

func (c cost) String() string {
	return numbers.Sprintf("%d ms, %.0f MiB", c.time.Milliseconds(), c.memory)
}

// numbers writes a comma between thousands.
var numbers = message.NewPrinter(language.English)

func ratio(a, b cost) float64 { return a.time.Seconds() / b.time.Seconds() }

func (c cost) beside(other cost) string {
	if c.time > other.time {
		return fmt.Sprintf("%.1f times as slow", ratio(c, other))
	}
	return fmt.Sprintf("%.1f times as fast", ratio(other, c))
}

// size adds up the files at or below the paths.
func size(paths ...string) string {
	var bytes float64
	for _, path := range paths {
		check(filepath.Walk(path, func(_ string, file fs.FileInfo, err error) error {
			if err == nil && !file.IsDir() {
				bytes += float64(file.Size())
			}
			return err
		}))
	}
	if bytes < 1e6 {
		return fmt.Sprintf("%.0f kB", bytes/1e3)
	}
	return fmt.Sprintf("%.0f MB", bytes/1e6)
}

// measure runs the commands in turn, and returns each one's medians.
func measure(runs int, commands ...[]string) []cost {
	times, memories := make([][]time.Duration, len(commands)), make([][]float64, len(commands))
	for range runs {
		for i, command := range commands {
			one := runOnce(command)
			times[i], memories[i] = append(times[i], one.time), append(memories[i], one.memory)
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		costs[i] = cost{median(times[i]), median(memories[i])}
	}
	return costs
}

func median[T time.Duration | float64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

func runOnce(args []string) cost {
	command := exec.Command(args[0], args[1:]...)
	started := time.Now()
	err := command.Run()
	elapsed := time.Since(started)
	// A run that could not check would be quick for the wrong reason.
	if code := command.ProcessState.ExitCode(); code != 0 && code != 1 {
		log.Panicf("%v: %v", args, err)
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return cost{elapsed, peak}
}
