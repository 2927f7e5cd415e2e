package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/attribute"
)

type optionsByDistribution map[string][]string

func (o optionsByDistribution) has(key string) bool {
	return slices.Contains(o["rke2"], key) || slices.Contains(o["k3s"], key)
}

func TestTheRowsOfMachineSettingsAreTheOptionsOfRKE2AndK3s(t *testing.T) {
	var options struct {
		Of          optionsByDistribution `json:"of"`
		ForServers  optionsByDistribution `json:"for_servers"`
		ForAllNodes optionsByDistribution `json:"for_all_nodes"`
	}
	evaluateRego(t, "data.cattleguard.lib.options", &options)
	tables := must(attribute.Load())
	const cluster = "rancher2_cluster_v2"
	for _, prefix := range []string{"rke_config.machine_global_config.", "rke_config.machine_selector_config.config."} {
		for _, key := range slices.Concat(options.Of["rke2"], options.Of["k3s"]) {
			switch row, classed := tables.Find(cluster, prefix+key); {
			case !classed:
				t.Errorf("%s has no row", prefix+key)
			case options.ForAllNodes.has(key) && row.Machines != "all":
				t.Errorf("every node gets %s, but its row restarts %q", key, row.Machines)
			case options.ForServers.has(key) && !options.ForAllNodes.has(key) && row.Machines != "servers":
				t.Errorf("only servers get %s, but its row restarts %q", key, row.Machines)
			}
		}
		for _, path := range tables.Paths(cluster) {
			rest, isSetting := strings.CutPrefix(path, prefix)
			if key, _, _ := strings.Cut(rest, "."); isSetting && !options.Of.has(key) {
				t.Errorf("%s has a row, and is no option", path)
			}
		}
	}
}
