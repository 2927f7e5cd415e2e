package render

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	"helm.sh/helm/v4/pkg/engine"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
)

// revision is a release as one run of Helm makes it.
type revision struct {
	*Job
	chart  *loaded
	number int
	// given are the user's values alone.
	given, added map[string]any
}

// revisionOf gives the values even where the chart cannot be had.
func (w *worker) revisionOf(job *Job, side Side, number int) (r revision, err error) {
	r = revision{Job: job, number: number, added: side.Added}
	if r.given, err = loader.LoadValues(strings.NewReader(side.Values)); err != nil {
		return r, errValuesUnread
	}
	if side.Chart.Bytes != nil {
		r.chart, err = w.load(side.Chart)
	}
	return r, err
}

// prepared is a revision whose subcharts are chosen, and whose values are merged with the chart's.
type prepared struct {
	chart *chart.Chart
	scope common.Values
	apis  objects.APIs
	// definitions are those in crds/, which only an install creates.
	definitions []*objects.Object
}

func (r revision) prepare() (p prepared, err error) {
	values := loader.MergeMaps(r.given, r.added)
	p.chart, p.apis = clone(r.chart.Chart), r.APIs
	if err := chartutil.ProcessDependencies(p.chart, values); err != nil {
		return p, err
	}
	if r.Revision == 0 {
		for _, file := range p.chart.CRDObjects() {
			parsed, _ := objects.Parse(string(file.File.Data), r.Namespace, r.APIs)
			p.definitions = append(p.definitions, parsed...)
		}
		p.apis = r.APIs.With(objects.Defined(p.definitions))
	}
	capabilities, err := r.capabilities(p.apis)
	if err != nil {
		return p, err
	}
	options := common.ReleaseOptions{Name: r.Release, Namespace: r.Namespace, Revision: r.number, IsInstall: r.number == 1, IsUpgrade: r.number > 1}
	p.scope, err = util.ToRenderValuesWithSchemaValidation(p.chart, values, options, capabilities, true)
	return p, err
}

func (j *Job) capabilities(apis objects.APIs) (*common.Capabilities, error) {
	version, err := common.ParseKubeVersion(j.Kubernetes)
	if err != nil {
		return nil, err
	}
	capabilities := &common.Capabilities{KubeVersion: *version}
	capabilities.HelmVersion.Version = j.HelmVersion
	for apiVersion, kinds := range apis {
		capabilities.APIVersions = append(capabilities.APIVersions, apiVersion)
		names := slices.Collect(maps.Keys(kinds))
		// A version of Kubernetes' own that did not answer has its kinds all the same.
		if groupVersion, err := schema.ParseGroupVersion(apiVersion); err == nil && len(names) == 0 {
			names = slices.Collect(maps.Keys(scheme.Scheme.KnownTypes(groupVersion)))
		}
		for _, kind := range names {
			capabilities.APIVersions = append(capabilities.APIVersions, apiVersion+"/"+kind)
		}
	}
	slices.Sort(capabilities.APIVersions)
	return capabilities, nil
}

// rendering is the text of each template, and the objects in it once it is parsed.
type rendering struct {
	prepared
	observations
	files   map[string]string
	objects objects.Set
	hooks   []*objects.Object
	err     error
}

// text renders the templates. The engine has no client and no DNS, and templates cannot read the environment or any file outside the chart.
func (r revision) text(assumed assumptions) *rendering {
	result := &rendering{observations: observations{random: map[string]bool{}, asked: map[string]bool{}, unanswered: map[string][]objects.Key{}}}
	if result.prepared, result.err = r.prepare(); result.err != nil {
		return result
	}
	renderer := engine.Engine{CustomTemplateFuncs: assumed.functions(result.apis, &result.observations)}
	result.files, result.err = renderer.RenderWithContext(context.Background(), result.chart, result.scope)
	maps.DeleteFunc(result.files, func(name, _ string) bool { return strings.HasSuffix(name, "NOTES.txt") })
	return result
}

func (r revision) render(assumed assumptions) *rendering {
	result := r.text(assumed)
	if result.err != nil {
		return result
	}
	result.objects = objects.Set{}
	for _, file := range slices.Sorted(maps.Keys(result.files)) {
		parsed, err := objects.Parse(tidy(result.files[file]), r.Namespace, result.apis)
		if err != nil {
			result.file, result.err = file, fmt.Errorf("%w: %w", errNoManifest, err)
			return result
		}
		for _, object := range parsed {
			if object.File = file; object.Annotation(hookAnnotation) != "" {
				result.hooks = append(result.hooks, object)
			} else {
				result.objects[object.Key] = object
			}
		}
	}
	return result
}

// tidy allows what Helm does, which trims each document and needs no line break after "---". Templates that trim too much rely on that.
func tidy(stream string) string {
	documents := strings.Split("\n"+strings.TrimLeftFunc(stream, unicode.IsSpace), "\n---")
	for i, document := range documents {
		documents[i] = strings.TrimLeftFunc(document, unicode.IsSpace)
	}
	return strings.Join(documents, "\n---\n")
}

const hookAnnotation = "helm.sh/hook"

// outsiders lists the files that look up an object which is neither known nor the rendering's own.
func (r *rendering) outsiders() (files []string) {
	for file, keys := range r.unanswered {
		if slices.ContainsFunc(keys, func(key objects.Key) bool { return r.objects[key] == nil }) {
			files = append(files, file)
		}
	}
	return files
}
