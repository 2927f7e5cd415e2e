//go:build unix

package main

import (
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// cost is a whole process's wall time, and its peak resident memory in MiB.
type cost struct {
	time   time.Duration
	memory float64
}

func (c cost) String() string {
	return fmt.Sprintf("%d ms, %.0f MiB", c.time.Milliseconds(), c.memory)
}

// measure runs the commands in turn, after one round to warm up, and returns each one's medians.
func measure(runs int, commands ...[]string) []cost {
	times, memories := make([][]time.Duration, len(commands)), make([][]float64, len(commands))
	for range runs + 1 {
		for i, command := range commands {
			one := runOnce(command)
			times[i], memories[i] = append(times[i], one.time), append(memories[i], one.memory)
		}
	}
	costs := make([]cost, len(commands))
	for i := range costs {
		costs[i] = cost{median(times[i][1:]), median(memories[i][1:])}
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
