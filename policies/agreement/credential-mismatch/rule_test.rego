package cattleguard.rules["credential-mismatch_test"]

import data.cattleguard.lib.fixture

_credential(cloud) := fixture.keep($"rancher2_cloud_credential.{cloud}", {
	"id": $"cattle-global-data:{cloud}",
	"name": $"our-{cloud}",
	$"{cloud}_credential_config": [{}],
})

_pool(kind, edits) := object.union({"name": "work", "worker_role": true, "machine_config": [{"kind": kind, "name": "nc-a"}]}, edits)

_own(cloud) := {"cloud_credential_secret_name": $"cattle-global-data:{cloud}"}

_cluster(config) := object.union({"id": "fleet-default/prod", "name": "prod", "rke_config": [config]}, _own("amazonec2"))

_edit(before, after) := fixture.update("rancher2_cluster_v2.prod", _cluster(before), _cluster(after))

_plan(others) := fixture.plan(array.concat([_credential(cloud) | some cloud in ["amazonec2", "s3", "vsphere"]], others), {})

_adding(pool) := _edit({}, {"machine_pools": [pool]})

_backup(cloud) := _plan([_edit({}, {"etcd": [{"s3_config": [{"cloud_credential_name": $"cattle-global-data:{cloud}"}]}]})])

_vsphere := _pool("VmwarevsphereConfig", {})

_with_password := fixture.keep("rancher2_machine_config_v2.a", {"id": "fleet-default/nc-a", "vsphere_config": [{"password": "x"}]})

_all_new := [
	object.union(fixture.create("rancher2_cluster_v2.a", _awaiting), {"sources": {"cloud_credential_secret_name": [_new_credential]}}),
	fixture.create(_new_credential, {"name": "new", "linode_credential_config": [{}]}),
	fixture.create("rancher2_machine_config_v2.a", {"vsphere_config": [{}]}),
]

_new_credential := "rancher2_cloud_credential.new"

_awaiting := {
	"name": "new",
	"cloud_credential_secret_name": "(unknown)",
	"rke_config": [{"machine_pools": [{"name": "work", "machine_config": [{"kind": "(unknown)", "name": "(unknown)"}]}]}],
}

cases["a vSphere pool falls back on the cluster's AWS credential"] := {
	"input": _plan([_adding(_vsphere)]),
	"want": [["warning", "on vsphere", "our-amazonec2 is for amazonec2"]],
}

cases["a pool's own credential is for another cloud"] := {
	"input": _plan([_adding(_pool("Amazonec2Config", _own("vsphere")))]),
	"want": [["warning", "machine_pools.cloud_credential_secret_name"]],
}

cases["everything is new"] := {
	"input": fixture.plan(_all_new, {}),
	"want": [["warning", "is for linode"]],
}

cases["backups get the machines' credential"] := {
	"input": _backup("vsphere"),
	"want": [["warning", "will not reach S3"]],
}

cases["backups get an EC2 credential"] := {
	"input": _backup("amazonec2"),
	"want": [],
}

cases["the pool has a credential of its own"] := {
	"input": _plan([_adding(_pool("VmwarevsphereConfig", _own("vsphere")))]),
	"want": [],
}

cases["an EC2 pool has S3 keys"] := {
	"input": _plan([_adding(_pool("Amazonec2Config", _own("s3")))]),
	"want": [],
}

cases["the machine config has a login"] := {
	"input": _plan([_adding(_vsphere), _with_password]),
	"want": [],
}

cases["the driver is a third party's"] := {
	"input": _plan([_adding(_pool("HetznerConfig", {}))]),
	"want": [],
}

cases["the fault was there before"] := {
	"input": _plan([_edit({"machine_pools": [_vsphere]}, {"machine_pools": [_vsphere, _pool("Amazonec2Config", {"name": "b"})]})]),
	"want": [],
}
