//go:build unix

package main

import (
	"fmt"
	"strings"
)

// table is a section of docs/performance.md.
type table struct {
	title   string
	columns []string
	cases   []benchCase
}

// benchCase is what -only names. It writes its inputs, if it has any, and later prints its rows.
type benchCase struct {
	name           string
	write, measure func(bench)
}

var tables = []table{
	{"Beside conftest", []string{"Work", "Plan", "cattleguard", "conftest", "cattleguard is"}, []benchCase{
		{"usual", bench.copyRules, bench.usualPlans},
		besideConftest("large", largePlan), besideConftest("changed", changedClusters), besideConftest("deleted", deletedClusters),
	}},
	{"Growth", []string{"Work", "Input", "Time", "Memory", "Times a tenth of the work"}, growthCases()},
	{"Live state", []string{fmt.Sprintf("Plan, at %d ms a request", delay.Milliseconds()), "Requests", "Round trips", "Time besides waiting"}, []benchCase{
		{"round-trips", nil, bench.roundTrips},
	}},
	{"Requests inside clusters", []string{"In each of 200 clusters", "Requests", "For each cluster", "At once for each"}, []benchCase{
		{"requests", nil, bench.requests},
	}},
	appsTable,
	podsTable,
}

func (t table) print(b bench) {
	fmt.Printf("\n## %s\n\n", t.title)
	row(t.columns...)
	fmt.Println(strings.Repeat("|-", len(t.columns)) + "|")
	for _, c := range t.cases {
		c.measure(b)
	}
}

func row(cells ...string) {
	fmt.Println("|", strings.Join(cells, " | "), "|")
}

func growthCases() (cases []benchCase) {
	for _, l := range workloads {
		cases = append(cases, benchCase{l.name, func(b bench) { l.tenth().writeAndVerify(b); l.write(b) }, l.measureGrowth})
	}
	return cases
}

func (l workload) measureGrowth(b bench) {
	costs := measure(*runs, l.tenth().command(b), l.command(b))
	all := costs[1]
	row(l.String(), size(b.path(l.folder()), b.path(l.snapshot())),
		fmt.Sprintf("%.1f s", all.time.Seconds()), numbers.Sprintf("%.0f MiB", all.memory), fmt.Sprintf("%.1f", ratio(all, costs[0])))
}
