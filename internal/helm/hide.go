package helm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/helm/objects"
	"github.com/cattleguard/cattleguard/internal/helm/render"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// A shorter value turns up inside ordinary names, so it is hidden only as a whole name or as an image's tag.
const minInsideName = 4

// kubernetesOwn matches the names that rules go by, and that are no one's secret.
var kubernetesOwn = regexp.MustCompile(`^(cluster-admin|admin|edit|view|default|kube-system|None|system:[a-z-]+)$`)

// hideValues takes out of names and images what a Secret holds and, if Terraform marks the values, whatever came from them.
func (d *draft) hideValues() {
	values := d.secrets
	if d.IsMarked {
		values = append(values, d.markedValues()...)
	}
	// Rancher shows these names to anyone who may run the check.
	public := []string{d.Name, d.Namespace, d.Chart}
	for _, object := range d.job.Installed {
		public = append(public, object.Name, object.Namespace)
	}
	values = slices.DeleteFunc(values, func(value string) bool {
		return value == "" || slices.ContainsFunc(public, func(name string) bool { return strings.Contains(name, value) })
	})
	if len(values) == 0 {
		return
	}
	hide := hiderOf(values)
	for i := range d.Objects {
		d.Objects[i].Rewrite(hide)
	}
}

// hiderOf gives each value a digest of its own, so that rules still see where one host, claim or subject gives way to another.
func hiderOf(values []string) func(string) string {
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var long []string
	short := map[string]string{}
	for i, value := range slices.Compact(values) {
		if len(value) >= minInsideName {
			long = append(long, value, secret.Numbered(i))
		} else {
			short[value] = secret.Numbered(i)
		}
	}
	replacer := strings.NewReplacer(long...)
	return func(text string) string {
		if kubernetesOwn.MatchString(text) {
			return text
		}
		tagAt := strings.LastIndexByte(text, ':') + 1
		if digest, isHidden := short[text[tagAt:]]; isHidden {
			return replacer.Replace(text[:tagAt]) + digest
		}
		return replacer.Replace(text)
	}
}

func (d *draft) markedValues() (values []string) {
	if d.Source != Manifest {
		// A chart that comes along has no text of its own, and gets some of the app's values.
		text := cmp.Or(d.change.HelmTexts["values"], d.text)
		return spellings([]any{parseValues(text.Before), parseValues(text.After)})
	}
	for _, text := range []string{d.text.Before, d.text.After} {
		parsed, _ := objects.Parse(text, "", nil)
		for _, object := range parsed {
			values = append(values, spellings(object.Content())...)
		}
	}
	return values
}

// spellings are the ways in which a template usually writes a document's strings and numbers into a name.
func spellings(document any) (texts []string) {
	for _, text := range render.Texts(document) {
		texts = append(texts, text, strings.ToLower(text))
	}
	for _, number := range render.Scalars[float64](document) {
		texts = append(texts, fmt.Sprint(number), strconv.FormatFloat(number, 'f', -1, 64))
	}
	return texts
}
