package cattleguard.rules["pool-stalls_test"]

import data.cattleguard.lib.fixture

_on(version, given) := object.union(given, {"server": {"version": version}})

_pool := {"name": "work", "worker_role": true, "machine_config": [{"kind": "Amazonec2Config", "name": "nc-prod-abcde"}]}

_prod := {"id": "fleet-default/prod", "name": "prod", "rke_config": [{"machine_pools": [_pool]}]}

_owned(cluster) := {"metadata": {"ownerReferences": [{"kind": "Cluster", "name": cluster}]}}

_live := {
	"machine_configs/amazonec2config": {
		"fleet-default/nc-prod-abcde": _owned("prod"),
		"fleet-default/nc-lab-abcde": _owned("lab"),
		"fleet-default/nc-spare": {},
	},
	"cloud_credentials": {"cattle-global-data:cc-abcde": {"name": "aws"}},
}

_change(config) := fixture.update("rancher2_cluster_v2.a", _prod, {"rke_config": [object.union(_prod.rke_config[0], config)]})

_add(edits) := fixture.plan([_change({"machine_pools": [_pool, object.union_n([_pool, {"name": "extra"}, edits])]})], _live)

_using(name) := _add({"machine_config": [{"kind": "Amazonec2Config", "name": name}]})

_backup(credential) := fixture.plan([_change({"etcd": [{"s3_config": [{"cloud_credential_name": credential}]}]})], _live)

_secret(values) := fixture.create(
	"rancher2_secret_v2.a",
	object.union({"cluster_id": "local", "namespace": "fleet-default", "name": "login"}, values),
)

_registry := _change({"registries": [{"configs": [{"auth_config_secret_name": "login"}]}]})

_login(type) := fixture.plan([_registry, _secret({"type": type})], _live)

_source := [{"name": "login", "items": [{"key": "a"}]}]

_sources(kinds) := _change({"machine_selector_files": [{"file_sources": [{kind: _source | some kind in kinds}]}]})

_file(allowed) := fixture.plan(
	[_sources(["secret"]), _secret({"annotations": {"rke.cattle.io/object-authorized-for-clusters": allowed}})],
	_live,
)

_config_map := fixture.create("rancher2_config_map_v2.a", _secret({}).after)

cases["a pool has no role"] := {
	"input": _add({"worker_role": false}),
	"want": [["error", "pool extra has no role", "breaks", "stalls: pool extra has no role"]],
}

cases["a pool's name has capitals"] := {
	"input": _add({"name": "GPU_pool"}),
	"want": [["error", "GPU_pool"]],
}

cases["an old Rancher takes a repeated name"] := {
	"input": _add({"name": "work", "quantity": 2}),
	"want": [["error", "two pools"]],
}

cases["a config goes by its generate_name"] := {
	"input": _using("nc-prod"),
	"want": [["error", "\"nc-prod-abcde\""]],
}

cases["a config is another cluster's"] := {
	"input": _using("nc-lab-abcde"),
	"want": [["error", "belongs to cluster lab"]],
}

cases["a credential does not exist"] := {
	"input": _add({"cloud_credential_secret_name": "cattle-global-data:cc-abcdf"}),
	"want": [["error", "cc-abcde"]],
}

cases["a credential goes by its name"] := {
	"input": _add({"cloud_credential_secret_name": "aws"}),
	"want": [["error", "display name"]],
}

cases["a backup's credential is refused"] := {
	"input": _on("v2.13.0", _backup("cc-abcde")),
	"want": [["error", "will fail", "cattle-global-data:cc-abcde"]],
}

cases["a registry's secret is opaque"] := {
	"input": _login("Opaque"),
	"want": [["error", "basic-auth", "has the wrong type"]],
}

cases["a file's secret is for other clusters"] := {
	"input": _file("lab"),
	"want": [["error", "does not allow"]],
}

cases["a pool is added"] := {
	"input": _add({}),
	"want": [],
}

cases["a role is not known yet"] := {
	"input": _add({"worker_role": "(unknown)"}),
	"want": [],
}

cases["a config has no owner yet"] := {
	"input": _using("nc-spare"),
	"want": [],
}

cases["a config is new"] := {
	"input": _add({"machine_config": [{"kind": "(unknown)", "name": "(unknown)"}]}),
	"want": [],
}

cases["a credential exists"] := {
	"input": _add({"cloud_credential_secret_name": "cattle-global-data:cc-abcde"}),
	"want": [],
}

cases["a credential is new"] := {
	"input": _add({"cloud_credential_secret_name": "(unknown)"}),
	"want": [],
}

cases["a backup names a secret in the workspace"] := {
	"input": _backup("s3-keys"),
	"want": [],
}

cases["a registry's secret is a login"] := {
	"input": _login("kubernetes.io/basic-auth"),
	"want": [],
}

cases["a file's secret lists the cluster"] := {
	"input": _file("lab,prod"),
	"want": [],
}

cases["a pool's labels are plain"] := {
	"input": _add({"labels": {"example.com/tier": "gpu"}}),
	"want": [],
}

cases["a config's kind is in the wrong case"] := {
	"input": _add({"machine_config": [{"kind": "AmazonEC2Config", "name": "nc-spare"}]}),
	"want": [["error", "Amazonec2Config"]],
}

cases["a file's secret has a space in its list"] := {
	"input": _file("lab, prod"),
	"want": [["error", "no spaces"]],
}

cases["a file's config map allows no cluster"] := {
	"input": fixture.plan([_sources(["configmap"]), _config_map], _live),
	"want": [["error", "config map login does not allow"]],
}

cases["one source has a secret and a config map"] := {
	"input": fixture.plan([_sources(["configmap", "secret"])], _live),
	"want": [["error", "both secret login and config map login"]],
}
