package cattleguard.rules["cluster-value-refused_test"]

import data.cattleguard.lib.fixture

_on(version, given) := object.union(given, {"server": {"version": version}})

_prod := {"id": "fleet-default/prod", "name": "prod", "rke_config": [{"chart_values": ""}], "agent_env_vars": []}

_live := {
	"provisioning_clusters": {"fleet-default/prod": {"spec": {"rkeConfig": {}}}, "fleet-default/edge": {"spec": {}}},
	"etcd_snapshots": {"fleet-default/prod-1": {"metadata": {"namespace": "fleet-default", "name": "prod-1"}}},
}

_plan(changes) := _on("v2.13.0", fixture.plan(changes, _live))

_change(before, edits) := fixture.update("rancher2_cluster_v2.a", object.union(_prod, before), edits)

_edit(before, edits) := _plan([_change(before, edits)])

_new(values) := _plan([fixture.create("rancher2_cluster_v2.a", object.union(_prod, values))])

_config(values) := {"rke_config": [values]}

_workers(concurrency) := _edit({}, _config({"upgrade_strategy": [{"worker_concurrency": concurrency}]}))

_variable(name, value) := {"agent_env_vars": [{"name": name, "value": value}]}

_restore(name) := _on("v2.14.0", _edit({}, _config({"etcd_snapshot_restore": [{"name": name, "restore_rke_config": "all"}]})))

_v1(values) := _plan([fixture.create("rancher2_cluster.a", object.union({"name": "edge", "rke_config": "(unknown)"}, values))])

_endpoint := {"cluster_auth_endpoint": [{"enabled": true, "fqdn": "edge.example.test"}]}

cases["the name is reserved"] := {
	"input": _new({"name": "c-abcde"}),
	"want": [["error", "keeps the name"]],
}

cases["the version lacks its patch"] := {
	"input": _edit({}, {"kubernetes_version": "v1.33"}),
	"want": [["error", "whole version"]],
}

cases["an imported cluster is labelled"] := {
	"input": _edit({"id": "fleet-default/edge", "rke_config": []}, {"labels": {"a": "b"}}),
	"want": [["error", "is imported", "refused: the cluster is imported"]],
}

cases["a concurrency is a word"] := {
	"input": _workers("all"),
	"want": [["error", "percentage"]],
}

cases["two pools share a name"] := {
	"input": _edit({}, _config({"machine_pools": [{"name": "a"}, {"name": "b"}, {"name": "a"}]})),
	"want": [["error", "two pools are named a"]],
}

cases["a pool has no name"] := {
	"input": _edit({}, _config({"machine_pools": [{"name": ""}]})),
	"want": [["error", "empty name"]],
}

cases["an endpoint has only a CA"] := {
	"input": _edit({}, {"local_auth_endpoint": [{"enabled": true, "ca_certs": "pem", "fqdn": ""}]}),
	"want": [["error", "no fqdn"]],
}

cases["NO_PROXY has spaces"] := {
	"input": _edit({}, _variable("no_proxy", "a, b")),
	"want": [["error", "NO_PROXY"]],
}

cases["the snapshot does not exist"] := {
	"input": _restore("prod-2"),
	"want": [["error", "\"prod-1\""]],
}

cases["a new cluster is plain"] := {
	"input": _new({"kubernetes_version": "v1.33.5+rke2r1"}),
	"want": [],
}

cases["a custom cluster's state has no rke_config"] := {
	"input": _edit({"rke_config": []}, {"labels": {"a": "b"}}),
	"want": [],
}

cases["a concurrency is a share"] := {
	"input": _workers("10%"),
	"want": [],
}

cases["an old Rancher does not check concurrency"] := {
	"input": _on("v2.11.3", _workers("all")),
	"want": [],
}

cases["a concurrency is not known yet"] := {
	"input": _workers("(unknown)"),
	"want": [],
}

cases["a disabled endpoint has only a CA"] := {
	"input": _edit({}, {"local_auth_endpoint": [{"enabled": false, "ca_certs": "pem"}]}),
	"want": [],
}

cases["NO_PROXY had spaces before"] := {
	"input": _edit(_variable("NO_PROXY", "a, b"), _variable("NO_PROXY", "a, b, c")),
	"want": [],
}

cases["the snapshot exists"] := {
	"input": _restore("prod-1"),
	"want": [],
}

cases["a cluster is imported with an endpoint"] := {
	"input": _v1(_endpoint),
	"want": [["error", "being imported", "later apply"]],
}

cases["an RKE1 cluster is made with an endpoint"] := {
	"input": _v1(object.union(_endpoint, {"rke_config": [{}]})),
	"want": [],
}

cases["a cluster is made from a template, with an endpoint"] := {
	"input": _v1(object.union(_endpoint, {"cluster_template_revision_id": "ctr-1"})),
	"want": [],
}

cases["an imported cluster gets an endpoint later"] := {
	"input": _plan([fixture.update("rancher2_cluster.a", {"id": "c-1"}, _endpoint)]),
	"want": [],
}

cases["an imported cluster's endpoint has only a CA"] := {
	"input": _plan([fixture.update("rancher2_cluster.a", {"id": "c-1"}, {"cluster_auth_endpoint": [{"enabled": true, "ca_certs": "pem"}]})]),
	"want": [["error", "cluster_auth_endpoint has ca_certs"]],
}
