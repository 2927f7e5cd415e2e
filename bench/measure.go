//go:build unix

package main

import (
	"fmt"
	"log"
	"net/http"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/cattleguard/cattleguard/internal/ranchertest"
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

// roundTrips times the plans that need live state against a server that takes 100 ms a request.
func (b bench) roundTrips() {
	const delay = 100 * time.Millisecond
	fmt.Printf("\n| Live state at %s a request | Requests | Without the delay | With it | Round trips |\n|-|-|-|-|-|\n", delay)
	for _, name := range []string{"rev-drop-used", "credential-delete-used", "project-delete-inhabited"} {
		var times [2]time.Duration
		requests := 0
		for i, pause := range []time.Duration{0, delay} {
			server := recordedServer()
			server.Override("/", func(w http.ResponseWriter, r *http.Request) {
				time.Sleep(pause)
				server.Serve(w, r)
			})
			command := []string{"env", "RANCHER_URL=" + server.URL, "RANCHER_TOKEN_KEY=" + ranchertest.Token, b.path("cattleguard"), "check", casePlan(name)}
			times[i] = measure(*runs, command)[0].time
			requests = len(server.Requests()) / (*runs + 1)
			server.Close()
		}
		fmt.Printf("| %s | %d | %d ms | %d ms | %.1f |\n",
			name, requests, times[0].Milliseconds(), times[1].Milliseconds(), float64(times[1]-times[0])/float64(delay))
	}
}

func recordedServer() *ranchertest.Server {
	server := ranchertest.New(must(ranchertest.Recorded("testdata/rancher.json.gz")))
	server.PageSize = 10_000
	server.Start()
	return server
}

func casePlan(name string) string { return "testdata/cases/" + name + "/plan.json" }
