package github

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sethvargo/go-githubactions"

	"github.com/cattleguard/cattleguard/internal/report"
)

const (
	// GitHub shows ten of each level for a step. One is kept free for a warning about the comment.
	maxErrors, maxWarnings, maxNotices = 10, 9, 10
	maxAnnotationBytes                 = 4000
)

type annotation struct {
	title, text string
	location    *report.Location
}

func (s *step) annotate(result *report.Report) {
	levels := map[report.Severity][]annotation{}
	add := func(level report.Severity, title, text string, location *report.Location) {
		levels[level] = append(levels[level], annotation{title, text, location})
	}
	for _, problem := range result.Errors {
		add(report.Error, "could not check", report.Lines(problem.String()), nil)
	}
	for _, finding := range result.ByImportance() {
		add(finding.Severity, finding.Rule, finding.Details(), finding.Location)
	}
	for _, waived := range result.Waived {
		if waived.Added {
			add(report.Warning, "waived by this pull request", report.Line(waived.Message+" Reason: "+waived.Reason), &waived.WaivedAt)
		}
	}
	// Several rules usually miss the same lookup for the same resource.
	for _, unverified := range slices.CompactFunc(slices.Clone(result.Unverified), func(a, b report.Unverified) bool {
		return a.Stack == b.Stack && a.Details() == b.Details()
	}) {
		level := report.Warning
		if unverified.Blocking {
			level = report.Error
		} else if unverified.Advisory {
			level = report.Note
		}
		add(level, "not checked", unverified.Details(), unverified.Location)
	}
	for _, notice := range result.Notices {
		level := report.Note
		if notice.Kind == report.WithheldWaiver {
			level = report.Warning
		}
		add(level, notice.Kind, report.Line(notice.Message), &notice.Location)
	}
	s.emit((*githubactions.Action).Errorf, levels[report.Error], maxErrors)
	s.emit((*githubactions.Action).Warningf, levels[report.Warning], maxWarnings)
	s.emit((*githubactions.Action).Noticef, levels[report.Note], maxNotices)
}

func (s *step) emit(write func(*githubactions.Action, string, ...any), annotations []annotation, most int) {
	if len(annotations) > most {
		rest := annotation{title: "more", text: fmt.Sprintf("%d more are in the job summary.", len(annotations)-most+1)}
		annotations = append(annotations[:most-1], rest)
	}
	for _, a := range annotations {
		fields := map[string]string{"title": report.Line("cattleguard: " + a.title)}
		if a.location != nil {
			fields["file"], fields["line"] = report.Line(a.location.File), strconv.Itoa(max(a.location.Line, 1))
		}
		write(s.runner.WithFieldsMap(fields), "%s", report.Clip(a.text, maxAnnotationBytes))
	}
}
