package render

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
)

// loaded is a parsed chart, which no rendering alters.
type loaded struct {
	*chart.Chart
	schemas schemas
}

func (w *worker) load(packed Archive) (*loaded, error) {
	if known := w.charts[packed.Digest]; known != nil {
		return known, nil
	}
	parsed, err := loader.LoadArchive(bytes.NewReader(packed.Bytes))
	// Helm's own error can quote the chart's values.yaml, and says the size in bytes.
	switch {
	case err != nil && strings.Contains(err.Error(), "larger than the maximum"):
		return nil, fmt.Errorf("the chart unpacks to more than %d MiB", unpackedLimit>>20)
	case err != nil:
		return nil, errors.New("what Rancher sent is not a chart that Helm can load")
	}
	announceFiles(parsed)
	w.charts[packed.Digest] = &loaded{Chart: parsed}
	return w.charts[packed.Digest], nil
}

func (w *worker) describe(packed Archive) (Metadata, error) {
	c, err := w.load(packed)
	if err != nil {
		return Metadata{}, err
	}
	return Metadata{Name: c.Name(), Version: c.Metadata.Version, KubeVersion: c.Metadata.KubeVersion, Annotations: c.Metadata.Annotations}, nil
}

// announceFiles makes each template say that it starts, which Helm's engine does not. That writes nothing, and moves no line.
func announceFiles(c *chart.Chart) {
	for _, template := range c.Templates {
		if !strings.HasPrefix(path.Base(template.Name), "_") {
			template.Data = append([]byte("{{ "+announceFunction+" . }}"), template.Data...)
		}
	}
	for _, dependency := range c.Dependencies() {
		announceFiles(dependency)
	}
}

// clone copies what switching subcharts on and off alters.
func clone(c *chart.Chart) *chart.Chart {
	copied, metadata := *c, *c.Metadata
	metadata.Dependencies = slices.Clone(metadata.Dependencies)
	for i, dependency := range metadata.Dependencies {
		if dependency != nil {
			metadata.Dependencies[i] = new(*dependency)
		}
	}
	copied.Metadata = &metadata
	copied.SetDependencies()
	for _, dependency := range c.Dependencies() {
		copied.AddDependency(clone(dependency))
	}
	return &copied
}

// templatesOf lists a chart's templates, with its subcharts'.
func templatesOf(c *chart.Chart) []*common.File {
	templates := slices.Clone(c.Templates)
	for _, dependency := range c.Dependencies() {
		templates = append(templates, templatesOf(dependency)...)
	}
	return templates
}
