package cattleguard.rules["secret-missing_test"]

import data.cattleguard.lib.fixture

_prod := {"id": "fleet-default/prod", "name": "prod", "rke_config": [{}]}

_live := {
	"secret_names/fleet-default": {"harbor-login": {"type": "kubernetes.io/basic-auth"}, "audit": {"type": "Opaque"}},
	"config_map_names/fleet-default": {"motd": {}},
}

_edit(config) := fixture.update("rancher2_cluster_v2.prod", _prod, {"rke_config": [config]})

_registry(field, name) := {"registries": [{"configs": [{"hostname": "harbor.example.test", field: name}]}]}

_login(name) := _edit(_registry("auth_config_secret_name", name))

_file(kind, name) := _edit({"machine_selector_files": [{"file_sources": [{kind: [{"name": name, "items": [{"key": "a"}]}]}]}]})

_cloud(written) := _edit({"machine_global_config": $"cloud-provider-config: {written}"})

_values := {"cluster_id": "local", "namespace": "fleet-default", "name": "new"}

_secret(edits) := fixture.create("rancher2_secret_v2.login", object.union(_values, edits))

_allowing(names) := _secret({"annotations": {"v2prov-secret-authorized-for-cluster": names}})

_running := object.union(_prod, {"rke_config": [_registry("auth_config_secret_name", "new")]})

_and_a_setting := object.union(_running.rke_config[0], {"machine_global_config": "debug: true"})

_read_only(given) := object.union(given, {"live": {"secret_names/fleet-default": {"status": "partial", "reason": "no right"}}})

cases["a registry's secret is misspelt"] := {
	"input": fixture.plan([_login("harbor-logn")], _live),
	"want": [["error", "no secret harbor-logn in fleet-default", "Did you mean \"harbor-login\""]],
}

cases["a new cluster's certificate is missing"] := {
	"input": fixture.plan([fixture.create("rancher2_cluster_v2.a", _edit(_registry("tls_secret_name", "tls")).after)], _live),
	"want": [["error", "no secret tls", "tls_secret_name"]],
}

cases["the server's secret has the wrong type"] := {
	"input": fixture.plan([_login("audit")], _live),
	"want": [["error", "has the type Opaque"]],
}

cases["a file's config map is missing"] := {
	"input": fixture.plan([_file("configmap", "audit")], _live),
	"want": [["error", "no config map audit", "rancher2_config_map_v2"]],
}

cases["a file's secret is missing"] := {
	"input": fixture.plan([_file("secret", "motd")], _live),
	"want": [["error", "no secret motd"]],
}

cases["a cloud config is in another namespace"] := {
	"input": fixture.plan([_cloud("secret://clouds:audit")], object.union(_live, {"secret_names/clouds": {}})),
	"want": [["error", "no secret audit in clouds", "machine_global_config.cloud-provider-config"]],
}

cases["a cloud config has a slash for a colon"] := {
	"input": fixture.plan([_cloud("secret://fleet-default/audit")], _live),
	"want": [["error", "secret://NAMESPACE:NAME"]],
}

cases["a cloud config is for another cluster"] := {
	"input": fixture.plan([_cloud("secret://fleet-default:new"), _allowing("lab")], _live),
	"want": [["error", "does not allow"]],
}

cases["the secret is made in the cluster itself"] := {
	"input": fixture.plan([_login("new"), _secret({"cluster_id": "c-m-1"})], _live),
	"want": [["error", "rancher2_secret_v2.login is in another cluster or namespace"]],
}

cases["the token may not list secrets"] := {
	"input": _read_only(fixture.plan([_login("new")], _live)),
	"want": [],
	"unverified": "partial",
}

cases["the run is offline"] := {
	"input": fixture.plan([_login("new")], {}),
	"want": [],
	"unverified": "offline",
}

cases["another provider may make the secret"] := {
	"input": fixture.with_facts(fixture.plan([_login("new")], _live), {"other_creations": ["kubernetes_secret_v1"]}),
	"want": [],
	"unverified": "unknown",
}

cases["a new secret's name is not known yet"] := {
	"input": fixture.plan([_login("new"), _secret({"name": "(unknown)"})], _live),
	"want": [],
	"unverified": "unknown",
}

cases["everything exists"] := {
	"input": fixture.run({"a": [_login("harbor-login")], "b": [_file("configmap", "motd")]}, _live),
	"want": [],
}

cases["another stack makes the secret"] := {
	"input": fixture.run({"a": [_login("new")], "b": [_secret({})]}, _live),
	"want": [],
}

cases["a cloud config allows the cluster"] := {
	"input": fixture.plan([_cloud("secret://fleet-default:new"), _allowing("lab,prod")], _live),
	"want": [],
}

cases["the webhook makes the file's secret"] := {
	"input": fixture.plan([_file("secret", "prod-admission-configuration-psact")], _live),
	"want": [],
}

cases["the cluster named the secret before"] := {
	"input": fixture.plan([fixture.update("rancher2_cluster_v2.a", _running, {"rke_config": [_and_a_setting]})], _live),
	"want": [],
}
