package plan

import (
	"slices"
	"strings"

	schema "github.com/cattleguard/cattleguard/internal/provider"
)

// The provider rebuilds these blocks of a rancher2_cluster_v2 while it plans, so any attribute in them can be blanked.
var rebuiltBlocks = []string{"local_auth_endpoint", "rke_config"}

func init() {
	for _, attribute := range schema.Attributes("rancher2_cluster_v2") {
		path := strings.TrimSuffix(attribute, ".*")
		if block, _, _ := strings.Cut(path, "."); slices.Contains(rebuiltBlocks, block) && !slices.Contains(blankedPaths, path) {
			blankedPaths = append(blankedPaths, path)
		}
	}
}
