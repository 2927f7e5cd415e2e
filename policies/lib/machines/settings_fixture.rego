# Builds inputs for the tests of rules on machine settings.
package cattleguard.lib.settings_fixture

import data.cattleguard.lib.fixture

rke2_version := "v1.32.2+rke2r1"

k3s_version := "v1.32.2+k3s1"

# update and create take whole rke_config blocks.
update(version, before, after) := fixture.plan(
	[fixture.update("rancher2_cluster_v2.prod", _cluster(version, before), {"rke_config": [after]})],
	{},
)

create(version, block) := fixture.plan([fixture.create("rancher2_cluster_v2.prod", _cluster(version, block))], {})

_cluster(version, block) := {"id": "fleet-default/prod", "name": "prod", "kubernetes_version": version, "rke_config": [block]}

global(config) := {"machine_global_config": yaml.marshal(config)}

# selected gives a config to the machines that have a role, such as "worker".
selected(role, config) := {"machine_selector_config": [{
	"config": yaml.marshal(config),
	"machine_label_selector": [{"match_labels": {$"rke.cattle.io/{role}-role": "true"}}],
}]}

# These take global configs.
rke2(before, after) := update(rke2_version, global(before), global(after))

k3s(before, after) := update(k3s_version, global(before), global(after))

new_rke2(config) := create(rke2_version, global(config))

# listing gives an input Rancher's lists for its release of RKE2, with these keys for servers.
listing(keys, given) := fixture.plan(
	given.changes.rancher2_cluster_v2,
	{"releases/rke2": {rke2_version: {"serverArgs": array.concat(["cni"], keys), "agentArgs": ["kubelet-arg"]}}},
)
