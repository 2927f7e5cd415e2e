package plan

import (
	"cmp"
	"regexp"
	"slices"
)

var secretReference = regexp.MustCompile(`^secret://([a-z0-9-]+):`)

// DataNamespaces lists the namespaces of Rancher's own cluster from which a rancher2_cluster_v2 will take
// secrets or config maps, each once. One that is not known until apply is left out.
func (c *Change) DataNamespaces() (namespaces []string) {
	after := record(c.After)
	if workspace := cmp.Or(after.text("fleet_namespace"), "fleet-default"); workspace != Unknown && namesData(after.child("rke_config")) {
		namespaces = append(namespaces, workspace)
	}
	_, settings := c.Settings()
	for _, selector := range slices.Concat(settings.Selectors, []Selector{{Config: settings.Global}}) {
		if found := secretReference.FindStringSubmatch(record(selector.Config).text("cloud-provider-config")); found != nil {
			namespaces = append(namespaces, found[1])
		}
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

func namesData(rke record) bool {
	return len(rke.list("machine_selector_files")) > 0 || slices.ContainsFunc(rke.child("registries").list("configs"), func(config record) bool {
		return config.isSet("auth_config_secret_name") || config.isSet("tls_secret_name")
	})
}
