package render

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
)

// secretsAmong lists the user's values that a rendered Secret holds as one of its own.
func secretsAmong(rendered objects.Set, given map[string]any) []string {
	held := objects.SecretValues(rendered.Sorted())
	return slices.DeleteFunc(Texts(given), func(text string) bool { return !slices.Contains(held, strings.TrimSpace(text)) })
}

var (
	errorPlace = regexp.MustCompile(`[\w./-]+/templates/[\w./-]+:\d+`)
	// A message of the chart's own follows its place. Any other ends with the engine's reason.
	ownMessage = regexp.MustCompile(`(?s)^(?:execution|parse) error at \([^)]*\): (.*)`)
	word       = regexp.MustCompile(`[^\s"'` + "`" + `()\[\]{}<>,;:=]+`)
	plainWord  = regexp.MustCompile(`^([a-z]{1,12}|float64|int64|YAML|apiVersion)$`)
)

// refusalOf words a template's failure. A message can hold any value in any form, so it keeps only
// the words that the templates themselves have and, of the engine's, plain English.
func refusalOf(failed *rendering, revisions ...revision) *Refusal {
	text := failed.err.Error()
	if errors.Is(failed.err, errNoManifest) {
		why := "it writes text that is not valid YAML"
		if errors.Is(failed.err, objects.ErrNoKind) {
			why = "it writes a document that has no apiVersion or no kind"
		}
		return &Refusal{Cause: Template, Place: failed.file, Details: []string{why}}
	}
	var source [][]byte
	var values []string
	for _, r := range revisions {
		if r.chart != nil {
			values = append(values, slices.Concat(Texts(r.given), Texts(r.chart.Values))...)
		}
	}
	for _, template := range templatesOf(revisions[0].chart.Chart) {
		source = append(source, template.Data)
	}
	own := ownMessage.FindStringSubmatch(text)
	message := text[strings.LastIndexByte(text, '\n')+1:]
	if own != nil {
		message = own[1]
	}
	message = word.ReplaceAllStringFunc(message, func(found string) string {
		bare := strings.Trim(found, ".!?")
		isInSource := slices.ContainsFunc(source, func(template []byte) bool { return bytes.Contains(template, []byte(bare)) })
		isInValue := slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, bare) })
		isValue := len(bare) > 3 && slices.Contains(Texts(revisions[0].given), bare)
		if isInSource && !isValue || !strings.HasPrefix(text, "execution error at") && plainWord.MatchString(bare) && (!isInValue || len(bare) <= 3) {
			return found
		}
		return "…"
	})
	return &Refusal{
		Cause: Template, Place: errorPlace.FindString(text), Details: []string{fmt.Sprintf("%.400s", strings.Join(strings.Fields(message), " "))},
		AsksForAPIs: slices.ContainsFunc(templatesOf(revisions[0].chart.Chart), func(template *common.File) bool {
			return strings.Contains(text, template.Name+":") && bytes.Contains(template.Data, []byte(".APIVersions"))
		}),
	}
}
