package policy

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"

	"github.com/open-policy-agent/opa/v1/topdown"
)

// runAll spreads the tasks over the processors. It gives up on the rest at the deadline, since some
// builtins do not watch it.
func runAll(ctx context.Context, tasks []Task, run func(Task, topdown.VirtualCache) Result) []Result {
	type answer struct {
		index  int
		result Result
	}
	pending, answers := queue(tasks), make(chan answer, len(tasks))
	for range min(runtime.GOMAXPROCS(0), len(pending)) {
		go func() {
			// Rules share the library's work through this cache, which is not safe across goroutines.
			shared := topdown.NewVirtualCache()
			for family := range pending {
				for _, i := range family {
					result := run(tasks[i], shared)
					if result.Err != nil {
						shared = topdown.NewVirtualCache()
					}
					answers <- answer{i, result}
				}
			}
		}()
	}
	results := make([]Result, len(tasks))
	for range tasks {
		select {
		case next := <-answers:
			results[next.index] = next.result
		case <-ctx.Done():
		}
	}
	for i := range results {
		if results[i].Rule == nil {
			results[i] = Result{Rule: tasks[i].Rule, Err: context.Cause(ctx)}
		}
	}
	return results
}

// queue holds the tasks' indexes by family, whose rules reuse one another's work. The largest go first.
func queue(tasks []Task) <-chan []int {
	families, sizes := map[string][]int{}, map[string]int{}
	for i, task := range tasks {
		family := cmp.Or(task.Rule.Family, task.Rule.ID)
		families[family] = append(families[family], i)
		sizes[family] += len(task.matches)
	}
	pending := make(chan []int, len(families))
	for _, family := range slices.SortedFunc(maps.Keys(families), func(a, b string) int { return sizes[b] - sizes[a] }) {
		pending <- families[family]
	}
	close(pending)
	return pending
}
