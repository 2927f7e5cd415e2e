package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
	Skipped  int `xml:"skipped,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Stack   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`

	rule string
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newCase(s Subject) junitCase {
	// Viewers merge cases of the same name, so the fingerprint keeps them apart.
	c := junitCase{Name: Line(fmt.Sprintf("%s: %s (%s)", s.Rule, s.name(), s.Fingerprint)), Stack: Line(s.Stack), rule: s.Rule}
	if s.Location != nil {
		c.File = Line(s.Location.File)
	}
	return c
}

func (r *Report) junitCases() (cases []junitCase) {
	for _, problem := range r.Errors {
		cases = append(cases, junitCase{Name: Line("could not check " + problem.File), Stack: "cattleguard", Error: &junitOutcome{Message: Line(problem.Message)}})
	}
	for _, f := range r.Findings {
		c := newCase(f.Subject)
		if f.Blocking || f.Severity == Error {
			c.Failure = &junitOutcome{Line(f.Message), f.Details()}
		} else {
			c.Output = string(f.Severity) + ": " + f.Details()
		}
		cases = append(cases, c)
	}
	for _, u := range r.Unverified {
		c := newCase(u.Subject)
		if u.Blocking {
			c.Error = &junitOutcome{Message: u.Details()}
		} else {
			c.Skipped = &junitOutcome{Message: u.Details()}
		}
		cases = append(cases, c)
	}
	for _, change := range r.Unjudged() {
		c := junitCase{Name: Line("not judged: " + change.Address), Stack: Line(change.Stack)}
		if outcome := (&junitOutcome{Message: Line(change.whatIsUnjudged())}); change.Blocking {
			c.Error = outcome
		} else {
			c.Skipped = outcome
		}
		cases = append(cases, c)
	}
	for _, w := range r.Waived {
		c := newCase(w.Subject)
		c.Skipped = &junitOutcome{Line("Waived: " + w.terms()), Line(w.Message)}
		cases = append(cases, c)
	}
	for _, p := range r.Plans {
		stack := Line(p.Stack)
		for _, rule := range append([]string{"plan is readable"}, p.Checked...) {
			if !slices.ContainsFunc(cases, func(c junitCase) bool { return c.rule == rule && c.Stack == stack }) {
				cases = append(cases, junitCase{Name: Line(rule), Stack: stack, rule: rule})
			}
		}
	}
	return cases
}

func (c *junitCounts) add(cases []junitCase) {
	for _, one := range cases {
		c.Tests++
		switch {
		case one.Failure != nil:
			c.Failures++
		case one.Error != nil:
			c.Errors++
		case one.Skipped != nil:
			c.Skipped++
		}
	}
}

func (r *Report) writeJUnit(w io.Writer) error {
	all := junitSuites{Name: "cattleguard"}
	for _, cases := range groupBy(r.junitCases(), func(c junitCase) string { return c.Stack }) {
		suite := junitSuite{Name: cases[0].Stack, Cases: cases}
		suite.add(cases)
		all.add(cases)
		all.Suites = append(all.Suites, suite)
	}
	encoded, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	return err
}
