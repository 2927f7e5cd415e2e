//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// linear is how many times as long ten times the work may take.
const linear = 12

func heading(columns ...string) {
	fmt.Println()
	row(columns...)
	row(slices.Repeat([]string{"-"}, len(columns))...)
}

func row(cells ...string) {
	for _, cell := range cells {
		fmt.Printf("| %s ", cell)
	}
	fmt.Println("|")
}

func met(yes bool, format string, figures ...any) string {
	return map[bool]string{true: "yes: ", false: "no: "}[yes] + fmt.Sprintf(format, figures...)
}

func ratio(a, b cost) float64 { return a.time.Seconds() / b.time.Seconds() }

func (b bench) besideConftest() {
	heading("Work", "Plan", "cattleguard", "conftest", "Goal", "Met")
	conftest := func(policies, plan string) []string {
		return []string{b.path("conftest"), "test", "--policy", policies, plan}
	}
	for _, plan := range must(filepath.Glob("examples/stacks/*/plan.json")) {
		name := "usual: " + filepath.Base(filepath.Dir(plan))
		costs := measure(10**runs, []string{b.path("cattleguard"), "check", "--offline", plan}, conftest(b.path("policy"), plan), conftest(b.path("rules"), plan))
		slower, faster := ratio(costs[0], costs[1]), ratio(costs[2], costs[0])
		row(name, size(plan), costs[0].String(), costs[1].String(), "at most 4 times as long", met(slower <= 4, "%.1f", slower))
		row("the same, conftest loading our rules", "", "", costs[2].String(), "5 times as fast", met(faster >= 5, "%.1f", faster))
	}
	compare := func(title, name, goal string, judge func(ours, theirs cost) string) {
		plan := b.path(name + ".json")
		costs := measure(*runs, b.cattleguard(name+".json", name+".snapshot"), conftest(b.path("policy"), plan))
		row(title, size(plan), costs[0].String(), costs[1].String(), goal, judge(costs[0], costs[1]))
	}
	compare("5% rancher2", "mixed", "8 times as fast, in an eighth of the memory", func(ours, theirs cost) string {
		faster, smaller := ratio(theirs, ours), theirs.memory/ours.memory
		return met(faster >= 8 && smaller >= 8, "%.1f times, in 1/%.1f", faster, smaller)
	})
	noSlower := func(ours, theirs cost) string {
		return met(ours.time <= theirs.time, "%.1f times as long", ratio(ours, theirs))
	}
	compare("1,000 changed clusters, 2,000 live", "fleet", "no slower", noSlower)
	compare("1,000 deleted clusters, 2,000 live", "deletions", "no slower", noSlower)
}

func (b bench) growth() {
	heading("Work", "A tenth of it", "All of it", fmt.Sprintf("At most %d times as long", linear))
	compare := func(title string, tenth, all []string) cost {
		costs := measure(*runs, tenth, all)
		row(title, costs[0].String(), costs[1].String(), met(ratio(costs[1], costs[0]) <= linear, "%.1f", ratio(costs[1], costs[0])))
		return costs[1]
	}
	compare("10000 changed clusters", b.cattleguard("fleet.json", "fleet.snapshot"), b.cattleguard("tenfold.json", "tenfold.snapshot"))
	for _, l := range workloads {
		command := func(size int) []string { return b.cattleguard(l.folder(size), l.folder(size)+".snapshot") }
		took := compare(fmt.Sprint(l.size, " ", l.title), command(l.size/10), command(l.size)).time
		if l.name == "stacks" {
			row("the same, within 3 s", "", "", met(took <= 3*time.Second, "%.1f s", took.Seconds()))
		}
	}
}

func size(file string) string {
	bytes := float64(must(os.Stat(file)).Size())
	if bytes < 1e6 {
		return fmt.Sprintf("%.0f kB", bytes/1e3)
	}
	return fmt.Sprintf("%.0f MB", bytes/1e6)
}
