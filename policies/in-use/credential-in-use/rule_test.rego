package cattleguard.rules["credential-in-use_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_cloud_credential.aws", {"id": "cc-1", "name": "aws"})

_live(lookup, items) := {"cloud_credentials": {"cc-1": {}}, lookup: items}

_v2(spec) := _live("provisioning_clusters", {"fleet-default/prod": {
	"metadata": {"name": "prod", "namespace": "fleet-default"},
	"spec": object.union({"rkeConfig": {}}, spec),
}})

_pool := _v2({"rkeConfig": {"machinePools": [{"name": "web", "cloudCredentialSecretName": "cc-1"}]}})

_switch := fixture.update("rancher2_cluster_v2.prod", {"id": "fleet-default/prod", "name": "prod"}, {"rke_config": []})

cases["a cluster names it"] := {
	"input": fixture.plan([_delete], _v2({"cloudCredentialSecretName": "cc-1"})),
	"want": [["error", "refused: cloud credential aws is deleted while in use", "cluster prod", "refuses with 422"]],
}

cases["the cluster switches too late"] := {
	"input": fixture.plan([_delete, _switch], _v2({"cloudCredentialSecretName": "cc-1"})),
	"want": [["error", "refuses"]],
}

cases["a pool names it"] := {
	"input": fixture.plan([_delete], _pool),
	"want": [["error", "pool web of cluster prod", "will allow"]],
}

cases["a pool names it on 2.14"] := {
	"input": object.union(fixture.plan([_delete], _pool), {"server": {"version": "v2.14.1"}}),
	"want": [["error", "refuses"]],
}

cases["the pool goes in the same apply"] := {
	"input": fixture.plan([_delete, _switch], _pool),
	"want": [],
}

cases["etcd backups use it"] := {
	"input": fixture.plan([_delete], _v2({"rkeConfig": {"etcd": {"s3": {"cloudCredentialName": "cc-1"}}}})),
	"want": [["error", "S3 backup"]],
}

cases["a hosted cluster uses it"] := {
	"input": fixture.plan(
		[_delete],
		_live("clusters", {"c-1": {"name": "eks", "eksConfig": {"amazonCredentialSecret": "cc-1"}}}),
	),
	"want": [["error", "loses cloud credential aws, which is still needed", "hosted cluster eks"]],
}

cases["a node template uses it"] := {
	"input": fixture.plan(
		[_delete],
		_live("node_templates", {"nt-1": {"name": "small", "cloudCredentialId": "cc-1"}}),
	),
	"want": [["error", "405"]],
}

cases["nothing uses it"] := {
	"input": fixture.plan([_delete], _v2({"cloudCredentialSecretName": "cc-2"})),
	"want": [],
}

cases["another stack starts to use it"] := {
	"input": fixture.run(
		{"a": [_delete], "b": [fixture.create("rancher2_cluster_v2.new", {"name": "new", "cloud_credential_secret_name": "cc-1"})]},
		_v2({}),
	),
	"want": [["error", "Breaks cluster new", "cluster new is in stack b"]],
}
