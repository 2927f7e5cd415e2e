package github

import (
	"fmt"
	"strconv"

	"github.com/sethvargo/go-githubactions"

	"github.com/cattleguard/cattleguard/internal/report"
)

const (
	// GitHub shows ten of each level for a step. One is kept free for a warning about the comment.
	maxErrors, maxWarnings, maxNotices = 10, 9, 10
	maxAnnotationBytes                 = 4000
)

func (s *step) annotate(result *report.Report) {
	levels := map[report.Severity][]report.Annotation{}
	for _, annotation := range result.Annotations() {
		levels[annotation.Level] = append(levels[annotation.Level], annotation)
	}
	s.emit((*githubactions.Action).Errorf, levels[report.Error], maxErrors)
	s.emit((*githubactions.Action).Warningf, levels[report.Warning], maxWarnings)
	s.emit((*githubactions.Action).Noticef, levels[report.Note], maxNotices)
}

func (s *step) emit(write func(*githubactions.Action, string, ...any), annotations []report.Annotation, most int) {
	if len(annotations) > most {
		rest := report.Annotation{Title: "more", Text: fmt.Sprintf("%d more are in the job summary.", len(annotations)-most+1)}
		annotations = append(annotations[:most-1], rest)
	}
	for _, a := range annotations {
		fields := map[string]string{"title": report.Line("cattleguard: " + a.Title)}
		if a.Location != nil {
			fields["file"], fields["line"] = report.Line(a.Location.File), strconv.Itoa(max(a.Location.Line, 1))
		}
		write(s.runner.WithFieldsMap(fields), "%s", report.Clip(a.Text, maxAnnotationBytes))
	}
}
