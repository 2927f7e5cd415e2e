package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"helm.sh/helm/v4/pkg/chart/common"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
)

var (
	errValuesUnread = errors.New("its values are not a YAML mapping")
	errNoManifest   = errors.New("what it writes cannot be applied")
)

// upgrade works out one job.
type upgrade struct {
	Outcome
	old, next revision
	// installed has every object of the release, with its content only if that is known.
	installed objects.Set
	// likely has what the old chart renders where that is not just what is installed. It still tells which objects Helm keeps.
	likely objects.Set
	// assumed is what the next revision was rendered under.
	assumed assumptions
	// before is nil unless it matches the installed release.
	before, after *rendering
	// unsure are the objects that depend on what a lookup finds.
	unsure map[objects.Key]bool
}

// run stops looking for ignored values at the deadline, so that those never cost the rest of the answer.
func (w *worker) run(job *Job, deadline time.Time) (Outcome, error) {
	next, err := w.revisionOf(job, job.After, job.Revision+1)
	if err != nil {
		return Outcome{}, err
	}
	u := &upgrade{next: next, installed: objects.SetOf(job.Installed)}
	if u.old, err = w.revisionOf(job, job.Before, job.Revision); err != nil {
		u.doubt("The installed version cannot be rendered, since %v, so only the objects that come and go are known.", err)
	}
	if u.checkKubeVersion(); u.Refusal != nil {
		return u.Outcome, nil
	}
	if !u.renderBoth() {
		return u.Outcome, nil
	}
	u.compare()
	u.Defines = objects.Defined(slices.Concat(u.after.definitions, u.after.objects.Sorted()))
	u.Secrets = append(secretsAmong(u.after.objects, u.next.given), secretsAmong(u.assumed.known, u.old.given)...)
	u.IsRendered = true
	u.Ignored = w.ignoredValues(u, deadline)
	return u.Outcome, nil
}

func (u *upgrade) doubt(format string, args ...any) {
	u.Doubts = append(u.Doubts, fmt.Sprintf(format, args...))
}

func (u *upgrade) checkKubeVersion() {
	version, err := common.ParseKubeVersion(u.next.Kubernetes)
	if wanted := u.next.chart.Metadata.KubeVersion; err == nil && wanted != "" && !chartutil.IsCompatibleRange(wanted, version.String()) {
		u.Refusal = &Refusal{Cause: KubeVersion, Place: wanted}
	}
}

// renderBoth reports whether there is a rendering to compare.
func (u *upgrade) renderBoth() bool {
	var old *rendering
	done := make(chan struct{})
	go func() {
		defer close(done)
		old = u.renderInstalled()
	}()
	u.after = u.next.render(assumptions{})
	<-done
	if u.takeInstalled(old); u.after.asksFor(u.assumed.known) {
		u.after = u.next.render(u.assumed)
	}
	if u.checkSchema(); u.Refusal != nil {
		return false
	}
	u.weighLookups()
	return u.after.err == nil
}

// renderInstalled tries both answers to a lookup, since the release was made under one of them.
func (u *upgrade) renderInstalled() *rendering {
	if u.old.chart == nil {
		return nil
	}
	old := u.old.render(assumptions{})
	if len(old.asked) > 0 && (old.err != nil || len(u.strays(old)) > 0) {
		if other := u.old.render(assumptions{othersExist: true}); other.err == nil && len(u.strays(other)) == 0 {
			return other
		}
	}
	return old
}

// strays are the objects that only one of the rendering and the release has.
func (u *upgrade) strays(old *rendering) (keys []objects.Key) {
	for _, sides := range [][2]objects.Set{{old.objects, u.installed}, {u.installed, old.objects}} {
		for key := range sides[0] {
			if sides[1][key] == nil {
				keys = append(keys, key)
			}
		}
	}
	slices.SortFunc(keys, objects.Key.Compare)
	return keys
}

// takeInstalled trusts the rendering of the old chart only if it has just the objects that the release has.
func (u *upgrade) takeInstalled(old *rendering) {
	switch {
	case old == nil:
	case old.err != nil:
		u.doubt("The installed version does not render with the values in Terraform's state, so only the objects that come and go are known.")
	case len(u.strays(old)) > 0:
		u.doubt("The installed release has other objects than its chart and the values in Terraform's state give (first a %s), so only the objects that come and go are known.", u.strays(old)[0].Kind)
		u.likely = old.objects
	default:
		u.before, u.installed, u.assumed.known = old, old.objects, old.objects
	}
}

func (r *rendering) asksFor(known objects.Set) bool {
	for _, keys := range r.unanswered {
		if slices.ContainsFunc(keys, func(key objects.Key) bool { return known[key] != nil }) {
			return true
		}
	}
	return false
}

func (u *upgrade) checkSchema() {
	p, err := u.next.prepare()
	if err != nil || u.next.SkipsSchema {
		return
	}
	values, _ := p.scope["Values"].(common.Values)
	faults, unread := u.next.chart.schemas.check(p.chart, values, nil)
	if len(faults) > 0 {
		u.Refusal = &Refusal{Cause: Schema, Details: faults}
	} else if unread != nil {
		u.doubt("The values were not validated: %v.", unread)
	}
}

// weighLookups renders once more, as if every object that a template looks for existed. What differs is not known.
func (u *upgrade) weighLookups() {
	absent, outsiders := u.after, u.after.outsiders()
	if len(outsiders) == 0 {
		u.refuseIfFailed(absent)
		return
	}
	assumed := assumptions{known: u.assumed.known, othersExist: true}
	present := u.next.render(assumed)
	u.unsure = map[objects.Key]bool{}
	switch {
	case absent.err != nil && present.err != nil && absent.err.Error() == present.err.Error():
		u.refuseIfFailed(absent)
		return
	case absent.err == nil && present.err == nil:
		for _, key := range slices.Concat(slices.Collect(maps.Keys(absent.objects)), slices.Collect(maps.Keys(present.objects))) {
			if !objects.Same(absent.objects[key], present.objects[key]) {
				u.unsure[key] = true
			}
		}
		if len(u.unsure) == 0 {
			return
		}
	case absent.err != nil:
		u.after, u.assumed, outsiders = present, assumed, present.outsiders()
		fallthrough
	default:
		for _, object := range slices.Concat(u.after.objects.Sorted(), u.installed.Sorted()) {
			// Without its content, nothing says which file an installed object came from.
			if slices.Contains(outsiders, object.File) || object.File == "" && u.after.objects[object.Key] == nil {
				u.unsure[object.Key] = true
			}
		}
	}
	u.doubt("The chart looks up objects in the cluster, which this check does not read, and %s.", u.whatHangsOnLookups())
}

func (u *upgrade) whatHangsOnLookups() string {
	var kinds []string
	for key := range u.unsure {
		kinds = append(kinds, key.Kind)
	}
	if len(kinds) == 0 {
		return "they decide whether it renders at all"
	}
	return "they decide what becomes of its " + strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), ", ")
}

func (u *upgrade) refuseIfFailed(failed *rendering) {
	if failed.err != nil {
		u.Refusal = refusalOf(failed, u.next, u.old)
	}
}

func (u *upgrade) compare() {
	for key, object := range u.likely {
		if u.installed[key] != nil && u.after.objects[key] == nil {
			u.installed[key] = object
		}
	}
	u.Changes = slices.DeleteFunc(objects.Compare(u.installed, u.after.objects, u.after.apis), func(c objects.Change) bool { return u.unsure[c.Key] })
	u.addRandomRestarts()
	for _, definition := range u.after.definitions {
		if !u.next.APIs.Serves(objects.Defined([]*objects.Object{definition})) {
			u.Changes = append(u.Changes, objects.Change{Object: objects.Object{Key: definition.Key, APIVersion: definition.APIVersion}, Action: objects.Create})
		}
	}
	event := "-upgrade"
	if u.next.Revision == 0 {
		event = "-install"
	}
	for _, hook := range u.after.hooks {
		change := objects.Created(hook, u.after.apis)
		// Nothing shows whether the old hook had such a field too, nor which kinds the hooks before it define.
		change.Unknown, change.IsUnserved = nil, change.IsUnserved && !change.IsCustom
		for listed := range strings.SplitSeq(strings.ToLower(hook.Annotation(hookAnnotation)), ",") {
			if listed = strings.TrimSpace(listed); strings.HasSuffix(listed, event) {
				change.Events = append(change.Events, listed)
			}
		}
		if change.Action = objects.Hook; len(change.Events) > 0 {
			u.Changes = append(u.Changes, change)
		}
	}
}

// addRandomRestarts finds the workloads that roll at every upgrade, since their pods carry something random.
// A file that also looks objects up does so to keep what was drawn the first time.
func (u *upgrade) addRandomRestarts() {
	candidates := objects.Set{}
	for key, object := range u.after.objects {
		if key.Group == "apps" && u.assumed.known[key] != nil && u.after.random[object.File] && !u.after.asked[object.File] {
			candidates[key] = object
		}
	}
	for _, change := range u.Changes {
		if change.Action == objects.Restart {
			delete(candidates, change.Key)
		}
	}
	if len(candidates) == 0 {
		return
	}
	luckier := u.assumed
	luckier.luck++
	redrawn := u.next.render(luckier).objects
	for _, change := range objects.Compare(u.installed, redrawn, u.after.apis) {
		if change.Action == objects.Restart && candidates[change.Key] != nil {
			u.Changes = append(slices.DeleteFunc(u.Changes, func(c objects.Change) bool { return c.Key == change.Key }), change)
		}
	}
}
