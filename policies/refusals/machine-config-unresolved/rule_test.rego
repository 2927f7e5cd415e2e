package cattleguard.rules["machine-config-unresolved_test"]

import data.cattleguard.lib.fixture

_pool(kind, name) := {"name": "work", "machine_config": [{"kind": kind, "name": name}]}

_old := _pool("Amazonec2Config", "nc-a")

_config(pools) := {"rke_config": [{"machine_pools": pools}]}

_edit(pools) := fixture.update("rancher2_cluster_v2.a", _config([_old]), _config(pools))

_big := fixture.create(`rancher2_machine_config_v2.big["eu"]`, {"name": "(unknown)"})

_credential := fixture.create("rancher2_cloud_credential.own", {"id": "(unknown)"})

_with_credential(planned, sources) := object.union(_edit([object.union(_old, {"quantity": 2, "cloud_credential_secret_name": planned})]), {
	"config": _config([{"cloud_credential_secret_name": "(unknown)"}]),
	"sources": {"rke_config.machine_pools.cloud_credential_secret_name": sources},
})

cases["a pool is switched to a new config"] := {
	"input": fixture.plan([_edit([_pool("Amazonec2Config", "")]), _big], {}),
	"want": [[
		"error",
		"pool work",
		"refused: the machine config of pool work is made in this same apply",
		"-target='rancher2_machine_config_v2.big[\"eu\"]'",
	]],
}

cases["a new cluster spells out the kind"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_v2.a", _config([_pool("Amazonec2Config", "")])), _big], {}),
	"want": [["error", "inconsistent final plan"]],
}

cases["a pool gets a new credential"] := {
	"input": fixture.plan([_with_credential("", ["rancher2_cloud_credential.own"]), _credential], {}),
	"want": [["error", "-target='rancher2_cloud_credential.own'"]],
}

cases["an appended pool has both by reference"] := {
	"input": fixture.plan([_edit([_old, _pool("(unknown)", "(unknown)")]), _big], {}),
	"want": [],
}

cases["the config was made before"] := {
	"input": fixture.plan([_edit([_pool("Amazonec2Config", "nc-b")]), _big], {}),
	"want": [],
}

cases["the credential is planned as unknown"] := {
	"input": fixture.plan([_with_credential("(unknown)", ["rancher2_cloud_credential.own"]), _credential], {}),
	"want": [],
}

cases["the pool's credential is an empty variable"] := {
	"input": fixture.plan([_with_credential("", []), _credential], {}),
	"want": [],
}

# _waiting gives a change its configuration, and each attribute in sources the one block that it refers to.
_waiting(change, config, sources) := fixture.with_facts(
	fixture.plan([object.union(change, {"config": config, "sources": {path: [block] | some path, block in sources}})], {}),
	{"other_creations": ["aws_lb", "aws_s3_bucket"], "deferred_reads": ["data.aws_subnets.all[0]"]},
)

_rke(fields) := {"rke_config": [fields]}

_s3(fields) := _rke({"etcd": [{"s3_config": [fields]}]})

_bucket := "rke_config.etcd.s3_config.bucket"

_new_with_bucket(address, planned, block) := _waiting(
	fixture.create(address, _s3({"bucket": planned})), _s3({"bucket": "(unknown)"}),
	{_bucket: block},
)

cases["a new cluster backs up to a new bucket"] := {
	"input": _new_with_bucket("rancher2_cluster_v2.a", "", "aws_s3_bucket.etcd"),
	"want": [["error", "s3_config.bucket", "-target='aws_s3_bucket.etcd'"]],
}

cases["the bucket is made in the cluster's own instance of a module"] := {
	"input": _new_with_bucket(`module.site["eu"].rancher2_cluster_v2.a`, "", "module.site.aws_s3_bucket.etcd"),
	"want": [["error", `-target='module.site["eu"].aws_s3_bucket.etcd'`]],
}

cases["the new bucket's name is known"] := {"input": _new_with_bucket("rancher2_cluster_v2.a", "etcd", "aws_s3_bucket.etcd"), "want": []}

cases["the bucket is empty, and its source exists"] := {
	"input": _new_with_bucket("rancher2_cluster_v2.a", "", "aws_ssm_parameter.bucket"),
	"want": [],
}

cases["a bucket is empty in a dynamic block"] := {
	"input": _waiting(fixture.create("rancher2_cluster_v2.a", _s3({"bucket": ""})), {}, {}),
	"want": [],
	"unverified": "unknown",
}

cases["a custom cluster's only setting waits for a load balancer"] := {
	"input": _waiting(
		fixture.create("module.a.rancher2_cluster_v2.a", {"rke_config": []}), _rke({"machine_global_config": "(unknown)"}),
		{"rke_config.machine_global_config": "aws_lb.api"},
	),
	"want": [["error", "machine_global_config", "-target='aws_lb.api'"]],
}

cases["an optional value of a new cluster is really unset"] := {
	"input": _waiting(
		fixture.create("rancher2_cluster_v2.a", _s3({"bucket": "etcd", "folder": null})), _s3({"bucket": "etcd", "folder": "(unknown)"}),
		{"rke_config.etcd.s3_config.folder": "aws_s3_bucket.etcd"},
	),
	"want": [],
}

_pool_waiting(field, planned, block) := _waiting(
	_edit([object.union(_old, {field: planned})]), _config([{field: "(unknown)"}]),
	{$"rke_config.machine_pools.{field}": block},
)

cases["a quantity waits for a data source"] := {
	"input": _pool_waiting("quantity", 0, "data.aws_subnets.all"),
	"want": [["error", "machine_pools.quantity", "-target='data.aws_subnets.all'"]],
}

cases["a machine label waits"] := {"input": _pool_waiting("machine_labels", {}, "aws_lb.api"), "want": [["error", "machine_labels"]]}

cases["a flag may turn out false"] := {"input": _pool_waiting("paused", false, "aws_lb.api"), "want": [], "unverified": "unknown"}

_registries(configs) := _rke({"registries": [{"configs": configs}]})

cases["the provider only sorted the registries"] := {
	"input": _waiting(
		fixture.update("rancher2_cluster_v2.a", _rke({}), _registries([{"hostname": "a", "ca_bundle": ""}, {"hostname": "b", "ca_bundle": "x"}])),
		_registries([{"hostname": "b", "ca_bundle": "(unknown)"}, {"hostname": "a"}]),
		{"rke_config.registries.configs.ca_bundle": "aws_lb.api"},
	),
	"want": [],
}
