package plan

import (
	"slices"
	"strings"

	schema "github.com/cattleguard/cattleguard/internal/provider"
)

// The provider rebuilds these blocks of a rancher2_cluster_v2 while it plans, so any attribute in them can be blanked.
var rebuiltBlocks = []string{"local_auth_endpoint", "rke_config"}

// blankableSources gives, for each attribute that the provider may plan as empty where it is unknown, the blocks that its value comes from.
func (r *resourceBlock) blankableSources() map[string][]string {
	if r.blankable != nil {
		return r.blankable
	}
	r.blankable = map[string][]string{}
	for _, attribute := range schema.Attributes("rancher2_cluster_v2") {
		path := strings.TrimSuffix(attribute, ".*")
		if block, _, _ := strings.Cut(path, "."); !slices.Contains(rebuiltBlocks, block) {
			continue
		}
		if sources := r.sources(path); len(sources) > 0 {
			r.blankable[path] = sources
		}
	}
	return r.blankable
}
