package cattleguard.rules["cluster-destroyed_test"]

import data.cattleguard.lib.fixture

_v2 := {
	"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-m-1",
	"rke_config": [{"machine_pools": [{"name": "all", "quantity": 3, "etcd_role": true, "worker_role": true}]}],
}

_held := {
	"projects": {"c-m-1:p-1": {"name": "billing", "clusterId": "c-m-1"}},
	"nodes": {"c-m-1:m-1": {"nodeName": "prod-1", "clusterId": "c-m-1"}},
}

_delete := fixture.delete("rancher2_cluster_v2.prod", _v2)

_replace(edits) := object.union(fixture.replacement("rancher2_cluster_v2.prod", _v2, {}), edits)

_v3(values) := fixture.delete("rancher2_cluster.prod", object.union({"id": "c-1", "name": "prod"}, values))

_indexed(index, old, new) := fixture.replacement($"rancher2_cluster_v2.all[{index}]", {"id": old, "name": old}, {"name": new})

cases["a cluster is renamed"] := {
	"input": fixture.plan([fixture.replacement("rancher2_cluster_v2.prod", _v2, {"name": "prod-eu"})], _held),
	"want": [["error", "prod-eu", "3 machines (etcd, worker)", "project billing", "node prod-1", "name = \"prod\""]],
}

cases["its block is deleted"] := {
	"input": fixture.plan([_delete], {}),
	"want": [["error", "removed {"]],
}

cases["its address changes"] := {
	"input": fixture.plan(
		[_delete, fixture.create(`module.c["eu"].rancher2_cluster_v2.this`, {"name": "prod"})],
		{},
	),
	"want": [["error", "moved {", "to   = module.c[\"eu\"].rancher2_cluster_v2.this"]],
}

cases["another cluster is created"] := {
	"input": fixture.plan([_delete, fixture.create("rancher2_cluster_v2.dev", {"name": "dev"})], {}),
	"want": [["error", "removed {"]],
}

cases["count shifts"] := {
	"input": fixture.plan(
		[_indexed(0, "a", "b"), fixture.delete("rancher2_cluster_v2.all[1]", {"id": "b", "name": "b"})],
		{},
	),
	"want": [["error", "forced by name"], ["error", "shifts to rancher2_cluster_v2.all[0]"]],
}

cases["it is tainted"] := {
	"input": fixture.plan([_replace({"reason": "replace_because_tainted"})], {}),
	"want": [["error", "terraform untaint 'rancher2_cluster_v2.prod'"]],
}

cases["replacement is asked for"] := {
	"input": fixture.plan([_replace({"reason": "replace_by_request"})], {}),
	"want": [["error", "without -replace"]],
}

cases["an old plan gives no cause"] := {
	"input": fixture.plan([_replace({"reason": ""})], {}),
	"want": [["error", "forces replacement"]],
}

cases["a deposed object goes"] := {
	"input": fixture.plan([object.union(_delete, {"deposed": "00ab"})], {}),
	"want": [["error", "interrupted replacement"]],
}

cases["an app goes with it"] := {
	"input": fixture.plan(
		[_delete, fixture.delete("rancher2_app_v2.web", {"id": "c-m-1.a/web", "cluster_id": "c-m-1"})],
		{},
	),
	"want": [["error", "dependent resource rancher2_app_v2.web"]],
}

cases["an imported cluster is detached"] := {
	"input": fixture.plan([_v3({"driver": "k3s"})], {}),
	"want": [["warning", "Detaches", "detaches the cluster from Rancher"]],
}

cases["an imported EKS cluster is detached"] := {
	"input": fixture.plan([_v3({"driver": "EKS", "eks_config_v2": [{"imported": true}]})], {}),
	"want": [["warning", "Detaches"]],
}

cases["a provisioned EKS cluster is destroyed"] := {
	"input": fixture.plan([_v3({"driver": "", "rke_config": [], "eks_config_v2": [{"imported": false}]})], {}),
	"want": [["error", "Destroys", "destroys the cluster, with all"]],
}

cases["an administrated cluster only looks imported"] := {
	"input": fixture.plan(
		[_v3({"driver": "imported", "annotations": {"provisioning.cattle.io/administrated": "true"}})],
		{},
	),
	"want": [["error", "Destroys"]],
}

cases["it is forgotten"] := {
	"input": fixture.plan([fixture.forget("rancher2_cluster_v2.prod", _v2)], {}),
	"want": [],
}

cases["it is updated"] := {
	"input": fixture.plan([fixture.update("rancher2_cluster_v2.prod", _v2, {"labels": {"a": "b"}})], {}),
	"want": [],
}

cases["only the server knows that Rancher made it"] := {
	"input": fixture.plan(
		[_v3({"driver": "imported"})],
		{"clusters": {"c-1": {"annotations": {"provisioning.cattle.io/administrated": "true"}}}},
	),
	"want": [["error", "Destroys"]],
}

cases["provider 15 detaches a pending import"] := {
	"input": fixture.plan([_v3({"driver": ""})], {"clusters": {"c-1": {}}}),
	"want": [["warning", "Detaches"]],
}

cases["Rancher's own cluster is deleted"] := {
	"input": fixture.plan([_v3({"id": "local", "name": "local", "driver": "k3s"})], {}),
	"want": [["error", "refuses with 400", "refused: Rancher's own cluster"]],
}

_in_module(module, key, reason) := [
	object.union_n([fixture.delete($"{module}rancher2_cluster_v2.this{key}", _v2), reason, {"depends_on": [config]}]),
	object.union(fixture.delete($"{module}rancher2_machine_config_v2.nodes{key}", {"generate_name": "prod"}), reason),
] if {
	config := $"{module}rancher2_machine_config_v2.nodes"
}

_arriving(module) := [
	fixture.create($"{module}rancher2_cluster_v2.this", {"name": "prod"}),
	fixture.create($"{module}rancher2_machine_config_v2.nodes", {"generate_name": "prod"}),
]

_module_gone := {"reason": "delete_because_no_module", "removed_from": "module.old"}

cases["its module is renamed"] := {
	"input": fixture.plan(array.concat(_in_module("module.old.", "", _module_gone), _arriving("module.new.")), {}),
	"want": [["error", "this:\n\nmoved {\n  from = module.old\n  to   = module.new\n}"]],
}

cases["it moves into a module with its machine config"] := {
	"input": fixture.plan(array.concat(_in_module("", "", {}), _arriving("module.new.")), {}),
	"want": [["error", "to   = module.new.rancher2_cluster_v2.this", "to   = module.new.rancher2_machine_config_v2.nodes"]],
}

cases["its module is removed"] := {
	"input": fixture.plan(_in_module("module.old.", "", _module_gone), {}),
	"want": [["error", "instead:\n\nremoved {\n  from = module.old\n  lifecycle { destroy = false }\n}"]],
}

cases["it is removed with its machine config"] := {
	"input": fixture.plan(_in_module("", "", {}), {}),
	"want": [["error", "from = rancher2_cluster_v2.this", "from = rancher2_machine_config_v2.nodes"]],
}

cases["Terraform is too old for a removed block"] := {
	"input": fixture.with_facts(fixture.plan(_in_module("", "", {}), {}), {"terraform_version": "1.5.7"}),
	"want": [["error", "state rm 'rancher2_cluster_v2.this'\nterraform state rm 'rancher2_machine_config_v2.nodes'"]],
}

cases["two keys leave for_each"] := {
	"input": fixture.plan(
		[change |
			some key in [`["a"]`, `["b"]`]
			some change in _in_module("", key, {"reason": "delete_because_each_key", "removed_from": ""})
		],
		{},
	),
	"want": [
		["error", "this[\"a\"]'\nterraform state rm 'rancher2_machine_config_v2.nodes[\"a\"]'"],
		["error", "this[\"b\"]'\nterraform state rm 'rancher2_machine_config_v2.nodes[\"b\"]'"],
	],
}

cases["its new name has an ampersand"] := {
	"input": fixture.plan([fixture.replacement("rancher2_cluster_v2.prod", object.union(_v2, {"name": "r&d"}), {"name": "<b>"})], {}),
	"want": [["error", `("r&d" to "<b>")`, `name = "r&d"`]],
}
