package helm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
)

const (
	hidden = "(sensitive)"
	// A shorter value turns up inside ordinary names, so it is hidden only as a whole name or as an image's tag.
	minInsideName = 4
)

// hideValues takes out of names and images what a Secret holds and, if Terraform marks the values, whatever came from them.
func (d *draft) hideValues() {
	values := d.secrets
	if d.IsMarked {
		values = append(values, d.markedValues()...)
	}
	// Rancher shows these names to anyone who may run the check.
	public := []string{d.Name, d.Namespace, d.Chart, "cluster-admin", "kube-system"}
	for _, object := range d.job.Installed {
		public = append(public, object.Name)
	}
	values = slices.DeleteFunc(values, func(value string) bool {
		return value == "" || strings.HasPrefix(value, "system:") || slices.ContainsFunc(public, func(name string) bool { return strings.Contains(name, value) })
	})
	if len(values) == 0 {
		return
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	for i := range d.Objects {
		d.Objects[i].Rewrite(func(text string) string {
			for _, value := range values {
				if len(value) >= minInsideName {
					text = strings.ReplaceAll(text, value, hidden)
				} else if start, isTag := strings.CutSuffix(":"+text, ":"+value); isTag {
					text = strings.TrimPrefix(start+":"+hidden, ":")
				}
			}
			return text
		})
	}
}

func (d *draft) markedValues() (values []string) {
	if d.Source != Manifest {
		// A chart that comes along has no text of its own, and gets some of the app's values.
		text := cmp.Or(d.change.HelmTexts["values"], d.text)
		return append(render.Texts(parseValues(text.Before)), render.Texts(parseValues(text.After))...)
	}
	for _, text := range []string{d.text.Before, d.text.After} {
		parsed, _ := objects.Parse(text, "", nil)
		for _, object := range parsed {
			values = append(values, render.Texts(object.Content())...)
		}
	}
	return values
}
