package engine

import (
	"context"
	"runtime"
	"slices"

	"github.com/cattleguard/cattleguard/internal/crash"
	"github.com/cattleguard/cattleguard/internal/rule"
)

// job is a task whose input is ready.
type job struct {
	task rule.Task
	run  func() Result
}

// runAll spreads the jobs over the processors, the largest first. It gives up on the rest at the
// deadline, since some builtins do not watch it.
func runAll(ctx context.Context, jobs []job) []Result {
	type finished struct {
		index  int
		result Result
	}
	order := make([]int, len(jobs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return jobs[b].task.Size() - jobs[a].task.Size() })
	pending, done := make(chan int, len(jobs)), make(chan finished, len(jobs))
	for _, i := range order {
		pending <- i
	}
	close(pending)
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		go func() {
			for i := range pending {
				done <- finished{i, runOne(jobs[i])}
			}
		}()
	}
	results := make([]Result, len(jobs))
	for range jobs {
		select {
		case next := <-done:
			results[next.index] = next.result
		case <-ctx.Done():
		}
	}
	for i := range results {
		if results[i].Task.Rule == nil {
			results[i] = Result{Task: jobs[i].task, Err: context.Cause(ctx)}
		}
	}
	return results
}

func runOne(j job) (result Result) {
	result.Task = j.task
	defer crash.Catch(&result.Err)
	return j.run()
}
