# Builds plans that edit one component's flags, for the rules' tests.
package cattleguard.lib.flag_fixture

import data.cattleguard.lib.fixture

edit(component, before, after) := _update(_rke2, _global(component, before), _global(component, after))

edit_k3s(component, before, after) := _update("v1.32.2+k3s1", _global(component, before), _global(component, after))

# selector keeps the global flags, and gives the workers a list of their own.
selector(component, global, own) := _update(_rke2, _global(component, global), object.union(_global(component, global), workers)) if {
	workers := {"machine_selector_config": [{
		"config": yaml.marshal({$"{component}-arg": own}),
		"machine_label_selector": [{"match_labels": {"rke.cattle.io/worker-role": "true"}}],
	}]}
}

new_cluster(component, written) := fixture.plan([fixture.create(_address, _cluster(_rke2, _global(component, written)))], {})

_rke2 := "v1.32.2+rke2r1"

_address := "rancher2_cluster_v2.prod"

_global(component, written) := {"machine_global_config": yaml.marshal({$"{component}-arg": written})}

_cluster(version, config) := {"name": "prod", "kubernetes_version": version, "rke_config": [config]}

_update(version, before, after) := fixture.plan([fixture.update(_address, existing, {"rke_config": [after]})], {}) if {
	existing := object.union(_cluster(version, before), {"id": "fleet-default/prod"})
}
