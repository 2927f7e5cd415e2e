package cattleguard.rules["credential-emptied_test"]

import data.cattleguard.lib.fixture

_update(type, before, after) := fixture.plan([fixture.update($"{type}.a", object.union({"name": "a"}, before), after)], {})

_secret(written) := _update("rancher2_secret_v2", {"data": {"password": "(sensitive:1)"}}, {"data": {"password": written}})

cases["a secret's value is emptied"] := {"input": _secret(""), "want": [["warning", "password in secret a"]]}

cases["a secret is rotated"] := {"input": _secret("(sensitive:2)"), "want": []}

cases["a secret's value is not known until apply"] := {"input": _secret("(unknown)"), "want": []}

_login(address, password) := _update(
	"rancher2_registry",
	{"registries": [{"address": "r.test", "username": "u", "password": "(sensitive:1)"}]},
	{"registries": [{"address": address, "username": "u", "password": password}]},
)

cases["a registry's password is emptied"] := {"input": _login("r.test", null), "want": [["warning", "password for r.test"]]}

cases["another registry needs no password"] := {"input": _login("public.test", ""), "want": []}

_cloud(after) := _update(
	"rancher2_cloud_credential",
	{"amazonec2_credential_config": [{"secret_key": "(sensitive:1)", "default_region": "eu-west-1"}]},
	{"amazonec2_credential_config": [after]},
)

cases["a cloud key is emptied"] := {"input": _cloud({"secret_key": ""}), "want": [["warning", "secret_key", "keeps the old one"]]}

cases["a cloud key is rotated, and the region goes"] := {"input": _cloud({"secret_key": "(sensitive:2)"}), "want": []}

_registry(secret) := {"rke_config": [{"registries": [{"configs": [{"hostname": "r.test", "auth_config_secret_name": secret}]}]}]}

cases["a cluster's registry loses its login"] := {
	"input": _update("rancher2_cluster_v2", _registry("login"), _registry("")),
	"want": [["warning", "login for registry r.test"]],
}

cases["a cluster's registry gets another login"] := {"input": _update("rancher2_cluster_v2", _registry("a"), _registry("b")), "want": []}

_credentials(of_cluster, of_pool) := {
	"cloud_credential_secret_name": of_cluster,
	"rke_config": [{"machine_pools": [{"name": "work", "quantity": 1, "cloud_credential_secret_name": of_pool}]}],
}

cases["a pool is left without a credential"] := {
	"input": _update("rancher2_cluster_v2", _credentials("cc-1", ""), _credentials("", "")),
	"want": [["warning", "no cloud credential left for pool work"]],
}

cases["a pool falls back on the cluster's credential"] := {
	"input": _update("rancher2_cluster_v2", _credentials("cc-1", "cc-2"), _credentials("cc-1", "")),
	"want": [],
}
