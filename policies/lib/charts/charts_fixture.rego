# Builds inputs for the tests of rules on chart values.
package cattleguard.lib.charts_fixture

import data.cattleguard.lib.settings_fixture

# block is an rke_config with a global config, and values by chart.
block(config, values) := object.union(settings_fixture.global(config), {"chart_values": yaml.marshal(values)})

# rke2 and k3s edit the values of a cluster whose config stays.
rke2(config, before, after) := settings_fixture.update(settings_fixture.rke2_version, block(config, before), block(config, after))

k3s(config, before, after) := settings_fixture.update(settings_fixture.k3s_version, block(config, before), block(config, after))

new_rke2(config, values) := settings_fixture.create(settings_fixture.rke2_version, block(config, values))

# plugin edits the values of a cluster's network plugin, and chart those of a chart that RKE2 runs by default.
plugin(name, before, after) := rke2({"cni": name}, {$"rke2-{name}": before}, {$"rke2-{name}": after})

chart(name, before, after) := rke2({}, {name: before}, {name: after})

# with_manifest adds one of the Helm controller's objects to a block.
with_manifest(given, kind, name, spec) := object.union(given, {"additional_manifest": yaml.marshal({
	"apiVersion": "helm.cattle.io/v1", "kind": kind,
	"metadata": {"name": name, "namespace": "kube-system"}, "spec": spec,
})})
