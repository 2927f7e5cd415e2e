package cattleguard.rules["windows-pool-unfit_test"]

import data.cattleguard.lib.fixture

_ref(name) := [{"kind": "VmwarevsphereConfig", "name": name}]

_pool(edits) := object.union({"name": "win", "quantity": 2, "worker_role": true, "machine_config": _ref("nc-win")}, edits)

_windows := _pool({"machine_os": "windows"})

_cluster(members) := {
	"id": "fleet-default/prod", "name": "prod", "kubernetes_version": "v1.32.9+rke2r1",
	"rke_config": [{"machine_pools": members}],
}

_with(config) := object.union(_cluster([]), {"rke_config": [object.union({"machine_pools": [_windows]}, config)]})

_config(system) := {"id": "fleet-default/nc-win", "kind": "VmwarevsphereConfig", "vsphere_config": [{"os": system}]}

_kept(system) := fixture.keep("rancher2_machine_config_v2.win", _config(system))

_to_windows := fixture.update("rancher2_machine_config_v2.win", _config("linux"), _config("windows"))

_edit(before, after) := fixture.update("rancher2_cluster_v2.prod", _cluster(before), _cluster(after))

_new(values) := fixture.create("rancher2_cluster_v2.prod", values)

_awaiting(name, system) := _pool({"name": name, "machine_os": system, "machine_config": [{"kind": "(unknown)", "name": "(unknown)"}]})

_made(name, system) := fixture.create($"rancher2_machine_config_v2.{name}", {"vsphere_config": [{"os": system}]})

_referring(members) := object.union(_new(_cluster(members)), {"sources": {"rke_config.machine_pools.machine_config.name": [
	"rancher2_machine_config_v2.a",
	"rancher2_machine_config_v2.b",
]}})

_two(first, second) := fixture.plan(
	[_referring([_awaiting("a", first), _awaiting("b", second)]), _made("a", "linux"), _made("b", "windows")],
	{},
)

_keyed(system) := fixture.plan(
	[_new(_cluster([_awaiting("a", "linux"), _awaiting("b", system)])), _made(`x["a"]`, "linux"), _made(`x["b"]`, "windows")],
	{},
)

_on_server(fields) := {"machine_configs/vmwarevsphereconfig": {"fleet-default/nc-win": fields}}

_elsewhere(fields) := {"provisioning_clusters": {"fleet-default/prod": {
	"metadata": {"name": "prod", "namespace": "fleet-default"},
	"spec": {"rkeConfig": {"machinePools": [object.union({"name": "win", "machineConfigRef": _ref("nc-win")[0]}, fields)]}},
}}}

cases["a new pool with a Windows config keeps its default"] := {
	"input": fixture.plan([_edit([], [_pool({})]), _kept("windows")], {}),
	"want": [["error", "pool win will never join", "machine_os = \"windows\""]],
}

cases["a Windows pool has a Linux config"] := {
	"input": fixture.plan([_edit([_pool({})], [_windows]), _kept("linux")], {}),
	"want": [["error", "machine_os is windows"]],
}

cases["machine_os has a capital"] := {
	"input": fixture.plan([_edit([], [_pool({"machine_os": "Windows"})]), _kept("windows")], {}),
	"want": [["error", "machine_os is Windows"]],
}

cases["a running pool's config turns to Windows"] := {
	"input": fixture.plan([fixture.keep("rancher2_cluster_v2.prod", _cluster([_pool({})])), _to_windows], {}),
	"want": [["error", "rancher2_machine_config_v2.win", "vsphere_config.os"]],
}

cases["the config turns to Windows and the pool is new"] := {
	"input": fixture.plan([_edit([], [_pool({})]), _to_windows], {}),
	"want": [["error", "rancher2_cluster_v2.prod"]],
}

cases["the pool is in another state"] := {
	"input": fixture.plan([_to_windows], _elsewhere({"machineOS": "linux"})),
	"want": [["error", "cluster prod"]],
}

cases["the server does not say what the pool is"] := {
	"input": fixture.plan([_to_windows], _elsewhere({})),
	"want": [],
	"unverified": "unknown",
}

cases["the config is in another state"] := {
	"input": fixture.plan([_edit([], [_pool({})])], _on_server({"os": "windows"})),
	"want": [["error", "os is windows"]],
}

cases["a snapshot does not say what the config is"] := {
	"input": object.union(fixture.plan([_edit([], [_pool({})])], _on_server({})), {"server": {"mode": "snapshot"}}),
	"want": [],
	"unverified": "not-in-snapshot",
}

cases["no pool of a new cluster is for its Windows config"] := {
	"input": _two("linux", "linux"),
	"want": [["error", "rancher2_machine_config_v2.b makes Windows machines"]],
}

cases["a new config has its pool's name as its key"] := {
	"input": _keyed("linux"),
	"want": [["error", "pool b will never join"]],
}

cases["a Windows pool holds etcd"] := {
	"input": fixture.plan([_edit([], [object.union(_windows, {"etcd_role": true})]), _kept("windows")], {}),
	"want": [["error", "only be workers", "etcd_role"]],
}

cases["the cluster is K3s"] := {
	"input": fixture.plan([_new(object.union(_with({}), {"kubernetes_version": "v1.32.9+k3s1"})), _kept("windows")], {}),
	"want": [["error", "K3s does not run on Windows"]],
}

cases["the network plugin is Cilium"] := {
	"input": fixture.plan([_new(_with({"machine_global_config": "cni: multus,cilium"})), _kept("windows")], {}),
	"want": [["error", "plugin cilium"]],
}

cases["the pool is on EC2"] := {
	"input": fixture.plan([_edit([], [object.union(_windows, {"machine_config": [{"kind": "Amazonec2Config", "name": "a"}]})])], {}),
	"want": [["error", "only on vSphere"]],
}

cases["an empty pool gets its first machines"] := {
	"input": fixture.plan([_edit([_pool({"quantity": 0})], [_pool({})]), _kept("windows")], {}),
	"want": [["error", "never join"]],
}

cases["both say Windows, with Flannel"] := {
	"input": fixture.plan([_new(_with({"machine_global_config": "cni: flannel"})), _kept("windows")], {}),
	"want": [],
}

cases["both turn to Windows at once"] := {
	"input": fixture.plan([_edit([_pool({})], [_windows]), _to_windows], {}),
	"want": [],
}

cases["a new cluster has a pool for each config"] := {
	"input": _two("linux", "windows"),
	"want": [],
}

cases["each keyed config fits its pool"] := {
	"input": _keyed("windows"),
	"want": [],
}

cases["the fault was there before"] := {
	"input": fixture.plan([_edit([_pool({})], [_pool({"quantity": 3})]), _kept("windows")], {}),
	"want": [],
}
