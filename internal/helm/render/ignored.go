package render

import (
	"bytes"
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
)

// maxProbes bounds the renderings that the search for ignored values may add.
const maxProbes = 12

// ignoredKey is the same for one edit of one chart's values, in whichever cluster.
type ignoredKey struct{ oldChart, newChart, oldValues, newValues string }

func (w *worker) ignoredValues(u *upgrade, deadline time.Time) []Ignored {
	job := u.next.Job
	key := ignoredKey{job.Before.Chart.Digest, job.After.Chart.Digest, job.Before.Values, job.After.Values}
	// What a chart does with a value can depend on the cluster, so a cluster has its own say before one is called ignored.
	if earlier, isKnown := w.ignored[key]; isKnown && len(earlier) == 0 || len(u.unsure) > 0 {
		return nil
	}
	s := &search{upgrade: u, defaults: u.next.defaults(), deadline: deadline}
	if u.hasNewChart() {
		s.oldDefaults = u.old.defaults()
	}
	var found []Ignored
	for _, group := range s.candidates() {
		for _, idle := range s.idleAmong(group) {
			found = append(found, s.explain(idle))
		}
	}
	w.ignored[key] = found
	return found
}

func (u *upgrade) hasNewChart() bool {
	return u.old.chart != nil && u.old.chart != u.next.chart
}

// defaults are the values of the chart and of all its subcharts, also those that are switched off.
func (r revision) defaults() map[string]any {
	c := clone(r.chart.Chart)
	for _, dependency := range c.Metadata.Dependencies {
		if dependency != nil {
			dependency.Condition, dependency.Tags = "", nil
		}
	}
	_ = chartutil.ProcessDependencies(c, nil)
	values, _ := util.MergeValues(c, nil)
	return values
}

type search struct {
	*upgrade
	// oldDefaults is nil unless the chart changes.
	defaults, oldDefaults map[string]any
	deadline              time.Time
	probes                int
}

// candidates are the values that may be ignored, the likeliest first: those with a key that the chart never mentions,
// then others that its defaults do not list, then the other changed ones.
func (s *search) candidates() [][]leaf {
	var strange, unlisted, listed []leaf
	for _, l := range leavesOf(s.next.given, nil) {
		was, _ := valueAt(s.old.given, l.path)
		usual, _ := valueAt(s.defaults, l.path)
		isChanged, isListed := !reflect.DeepEqual(was, l.value), lists(s.defaults, l.path)
		switch {
		case reflect.DeepEqual(usual, l.value) || isEmpty(l.value) || isForAnyChart(l) || s.isWritten(l.value):
		case !isListed && (isChanged || lists(s.oldDefaults, l.path)):
			if slices.ContainsFunc(l.path, s.isStrange) {
				strange = append(strange, l)
			} else {
				unlisted = append(unlisted, l)
			}
		// A new app's values may well hold settings for what it leaves switched off.
		case isChanged && s.next.Revision > 0:
			listed = append(listed, l)
		}
	}
	if isOnlyCause := !s.hasNewChart() && len(differing(s.old.given, s.next.given)) == 1; isOnlyCause && s.before != nil && !maps.Equal(s.before.files, s.after.files) {
		listed = nil
	}
	return [][]leaf{strange, unlisted, listed}
}

func (s *search) isStrange(name string) bool {
	_, isTopLevel := s.defaults[name]
	mentions := func(template *common.File) bool { return bytes.Contains(template.Data, []byte(name)) }
	return !isTopLevel && !s.after.has(name) && !slices.ContainsFunc(templatesOf(s.next.chart.Chart), mentions)
}

// isForAnyChart is true for what Rancher's UI gives every chart, and people copy from there.
func isForAnyChart(l leaf) bool {
	return strings.HasPrefix(l.key(), "global.cattle.") || l.key() == "global.systemDefaultRegistry"
}

// isWritten is true for a text that the rendering has and the installed one lacks, which spares a probe.
func (s *search) isWritten(value any) bool {
	return slices.ContainsFunc(Texts(value), func(text string) bool { return len(text) > 3 && s.after.has(text) && !s.before.has(text) })
}

func (r *rendering) has(text string) bool {
	return r != nil && slices.ContainsFunc(slices.Collect(maps.Values(r.files)), func(file string) bool { return strings.Contains(file, text) })
}

// idleAmong halves a group until it finds those whose absence, and whose other value, both change nothing.
func (s *search) idleAmong(group []leaf) []leaf {
	if len(group) == 0 {
		return nil
	}
	if s.isSameWith(group, func(leaf) any { return nil }) && s.isSameWith(group, another) {
		return group
	}
	if len(group) == 1 {
		return nil
	}
	return slices.Concat(s.idleAmong(group[:len(group)/2]), s.idleAmong(group[len(group)/2:]))
}

func (s *search) isSameWith(group []leaf, replace func(leaf) any) bool {
	if s.probes++; s.probes > maxProbes || time.Now().After(s.deadline) {
		return false
	}
	probe := s.next
	for _, l := range group {
		probe.given = withValue(probe.given, l.path, replace(l))
	}
	rendered := probe.text(s.assumed)
	return rendered.err == nil && maps.Equal(rendered.files, s.after.files)
}

// another is a value of the same kind that differs.
func another(l leaf) any {
	switch value := l.value.(type) {
	case bool:
		return !value
	case float64:
		return value + 1
	case string:
		return value + "1"
	}
	return []any{}
}

func (s *search) explain(l leaf) Ignored {
	if lists(s.defaults, l.path) {
		return Ignored{Key: l.key(), IsKnown: true}
	}
	known := leavesOf(s.defaults, nil)
	if !lists(s.oldDefaults, l.path) {
		return Ignored{Key: l.key(), Nearest: nearest(l, known, isIndentedOtherwise)}
	}
	added := slices.DeleteFunc(known, func(other leaf) bool { return lists(s.oldDefaults, other.path) })
	return Ignored{Key: l.key(), Nearest: nearest(l, added, endsAlike), IsDropped: true}
}

func isIndentedOtherwise(a, b leaf) bool {
	return strings.HasSuffix(a.key(), "."+b.key()) || strings.HasSuffix(b.key(), "."+a.key())
}

func endsAlike(a, b leaf) bool {
	return a.path[len(a.path)-1] == b.path[len(b.path)-1]
}

// nearest is the chart's key that is most like the one typed, if that is related or at most a few letters away.
func nearest(typed leaf, known []leaf, isRelated func(a, b leaf) bool) string {
	// A related key ranks as one with this many wrong letters.
	const related = 3
	best, least := "", (len(typed.key())+2)/2
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(typed.key()), strings.ToLower(candidate.key()))
		if isRelated(typed, candidate) {
			distance = min(distance, related, (len(typed.key())-1)/2)
		}
		if cmp.Or(distance-least, len(candidate.key())-len(best)) < 0 {
			best, least = candidate.key(), distance
		}
	}
	return best
}
