package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// Disagreements are the ways in which a scenario, a report and an apply differ.
type Disagreements []string

func (d *Disagreements) addf(format string, args ...any) {
	*d = append(*d, fmt.Sprintf(format, args...))
}

func (d *Disagreements) requireSame(what string, seen, expected []string) {
	if !slices.Equal(slices.Sorted(slices.Values(seen)), slices.Sorted(slices.Values(expected))) {
		d.addf("%s: %q, but the scenario expects %q", what, seen, expected)
	}
}

func (d *Disagreements) requireAmong(what string, seen, expected []string) {
	for _, item := range expected {
		if !slices.Contains(seen, item) {
			d.addf("%s: %q, but the scenario expects %q", what, seen, item)
		}
	}
}

func (d *Disagreements) requireRefusal(what, errors, piece string) {
	switch {
	case piece == "" && errors != "":
		d.addf("%s failed, but the scenario expects it to pass: %s", what, errors)
	case !strings.Contains(errors, piece):
		d.addf("the errors of %s are %q, but the scenario expects %q", what, errors, piece)
	}
}

// Judge holds the report and the apply against the expectation, and against each other.
func (e Expectation) Judge(report Report, seen outcome.Outcome) Disagreements {
	return slices.Concat(e.JudgeReport(report), e.Outcome.Judge(seen), JudgePrediction(report, seen))
}

// JudgeReport requires each expected finding, and allows no other error or warning.
func (e Expectation) JudgeReport(report Report) (d Disagreements) {
	for _, problem := range report.Errors {
		d.addf("the checker could not check: %s", problem.Message)
	}
	unclaimed := slices.Clone(report.Findings)
	for _, expected := range e.Findings {
		if at := slices.IndexFunc(unclaimed, expected.matches); at >= 0 {
			unclaimed = slices.Delete(unclaimed, at, at+1)
		} else {
			d.addf("the report lacks %s %s on %s, mentioning %q", expected.Severity, expected.Rule, expected.Address, expected.Mentions)
		}
	}
	for _, finding := range unclaimed {
		if finding.Severity != "note" {
			d.addf("the report also has %s", finding)
		}
	}
	var unverified []string
	for _, check := range report.Unverified {
		if check.Blocking && !slices.Contains(e.Unverified, check.Rule) {
			d.addf("%s is unverified: %s", check.Rule, check.Reason)
		}
		unverified = append(unverified, check.Rule)
	}
	d.requireAmong("unverified", unverified, e.Unverified)
	return append(d, e.judgeAccount(report)...)
}

func (e Expectation) judgeAccount(report Report) (d Disagreements) {
	var notJudged []string
	for address := range e.Outcome.Releases {
		if len(report.change(address).Unjudged) > 0 {
			notJudged = append(notJudged, address)
		}
	}
	d.requireSame("not judged", notJudged, e.NotJudged)
	for address, pieces := range e.Account {
		for _, piece := range pieces {
			if entry := report.change(address).entry; !strings.Contains(entry, piece) {
				d.addf("the account of %s does not mention %q: %s", address, piece, strings.Join(strings.Fields(entry), " "))
			}
		}
	}
	return d
}

func (e ExpectedFinding) matches(f Finding) bool {
	said := strings.Join(append([]string{f.Message, f.Fix}, f.Evidence...), "\n")
	omits := func(piece string) bool { return !strings.Contains(said, piece) }
	return f.Rule == e.Rule && f.Severity == e.Severity && f.Address == e.Address && !slices.ContainsFunc(e.Mentions, omits)
}

// Judge compares what an apply did with what it should have done.
func (e ExpectedOutcome) Judge(seen outcome.Outcome) Disagreements {
	d := e.JudgeServer(seen)
	if !slices.Equal(seen.Observed, e.Observed) {
		d.addf("observe.sh printed %q, but the scenario expects %q", seen.Observed, e.Observed)
	}
	return d
}

// JudgeServer compares all but the lines of observe.sh, which runs only once the server has settled.
func (e ExpectedOutcome) JudgeServer(seen outcome.Outcome) (d Disagreements) {
	d = judgeReleases(seen.Releases, e.Releases)
	d.requireRefusal("the apply", strings.Join(seen.Errors, "; "), e.Refused)
	d.requireAmong("created", seen.Created, e.Created)
	d.requireSame("gone", seen.Gone, e.Gone)
	d.requireSame("erased", qualified(seen.Erased), qualified(e.Erased))
	d.requireAmong("set", assignments(seen.Set), assignments(e.Set))
	d.requireSame("stalled", slices.Collect(maps.Keys(seen.Stalled)), e.Stalled)
	d.requireAmong("still planned", seen.Pending, e.Pending)
	if !maps.Equal(seen.Pools, e.Pools) {
		d.addf("pools: %+v, but the scenario expects %+v", seen.Pools, e.Pools)
	}
	return d
}

func qualified(fieldsByObject map[string][]string) (all []string) {
	for object, fields := range fieldsByObject {
		for _, field := range fields {
			all = append(all, object+" "+field)
		}
	}
	slices.Sort(all)
	return all
}

func assignments(valuesByObject map[string]map[string]string) (all []string) {
	for object, values := range valuesByObject {
		for field, value := range values {
			all = append(all, object+" "+field+" = "+value)
		}
	}
	slices.Sort(all)
	return all
}
