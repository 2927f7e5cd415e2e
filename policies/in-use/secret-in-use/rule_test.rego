package cattleguard.rules["secret-in-use_test"]

import data.cattleguard.lib.fixture

_stored(config) := {"provisioning_clusters": {"fleet-default/prod": {
	"metadata": {"name": "prod", "namespace": "fleet-default"},
	"status": {"clusterName": "c-m-1"},
	"spec": {"rkeConfig": config},
}}}

_login := _stored({"registries": {"configs": {"harbor.example.test": {"authConfigSecretName": "harbor"}}}})

_file := _stored({"machineSelectorFiles": [{"fileSources": [{"configMap": {"name": "harbor", "items": [{"key": "a"}]}}]}]})

_values := {"id": "local.fleet-default/harbor", "cluster_id": "local", "namespace": "fleet-default", "name": "harbor"}

_deletion := fixture.delete("rancher2_secret_v2.harbor", _values)

_naming(name) := {"rke_config": [{"registries": [{"configs": [{"auth_config_secret_name": name}]}]}]}

_prod := object.union({"id": "fleet-default/prod", "name": "prod"}, _naming("harbor"))

_allowing(names) := {"annotations": {"rke.cattle.io/object-authorized-for-clusters": names}}

_reallowed(names) := fixture.update("rancher2_config_map_v2.a", object.union(_values, _allowing("lab,prod")), _allowing(names))

cases["a config map no longer allows a cluster"] := {
	"input": fixture.plan([_reallowed("lab")], _file),
	"want": [["error", "Takes cluster prod out", "config map harbor"]],
}

cases["a space gets into the list"] := {
	"input": fixture.plan([_reallowed("lab, prod")], _file),
	"want": [["error", "no spaces"]],
}

cases["a registry's secret is deleted"] := {
	"input": fixture.plan([_deletion], _login),
	"want": [["error", "cluster prod will still name for a registry login"]],
}

cases["a file's config map is renamed"] := {
	"input": fixture.plan([fixture.replacement("rancher2_config_map_v2.a", _values, {"name": "other"})], _file),
	"want": [["error", "Deletes config map harbor"]],
}

cases["a new cluster starts to name it"] := {
	"input": fixture.plan([_deletion, fixture.create("rancher2_cluster_v2.a", object.union({"name": "new"}, _naming("harbor")))], _stored({})),
	"want": [["error", "cluster new"]],
}

cases["a state shows the cluster offline"] := {
	"input": fixture.plan([_deletion, fixture.keep("rancher2_cluster_v2.a", _prod)], {}),
	"want": [["error", "cluster prod"]],
}

cases["the cluster moves to another secret"] := {
	"input": fixture.plan([_deletion, fixture.update("rancher2_cluster_v2.a", _prod, _naming("other"))], _login),
	"want": [],
}

cases["the cluster is deleted too"] := {
	"input": fixture.plan([_deletion, fixture.delete("rancher2_cluster_v2.a", _prod)], _login),
	"want": [],
}

cases["the secret is made again"] := {
	"input": fixture.plan([_deletion, fixture.create("rancher2_secret_v2.new", _values)], _login),
	"want": [],
}

cases["a config map has the secret's name"] := {
	"input": fixture.plan([_deletion], _file),
	"want": [],
}

cases["its namesake in another cluster is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_secret_v2.a", object.union(_values, {"cluster_id": "c-m-1"}))], _login),
	"want": [],
}

cases["a cluster that does not name it is taken out"] := {
	"input": fixture.plan([_reallowed("prod")], _file),
	"want": [],
}

cases["a snapshot does not say who names it"] := {
	"input": object.union(fixture.plan([_deletion], _stored({})), {"live": {"provisioning_clusters": {"edition": 2}}}),
	"want": [],
	"unverified": "not-in-snapshot",
}
