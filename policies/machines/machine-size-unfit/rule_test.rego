package cattleguard.rules["machine-size-unfit_test"]

import data.cattleguard.lib.fixture

_values(driver, fields) := {"id": "fleet-default/nc-a", $"{driver}_config": [fields]}

_config(driver, fields) := fixture.create("rancher2_machine_config_v2.a", _values(driver, fields))

_alone(driver, fields) := fixture.plan([_config(driver, fields)], {})

_memory(from, to) := fixture.update(
	"rancher2_machine_config_v2.a",
	_values("vsphere", {"memory_size": from, "cpu_count": "2"}),
	_values("vsphere", {"memory_size": to, "cpu_count": "4"}),
)

_server := {"etcd_role": true, "control_plane_role": true}

_worker := {"worker_role": true}

_cluster(distribution, roles, config) := {
	"name": "prod",
	"kubernetes_version": $"v1.32.9+{distribution}1",
	"rke_config": [{"machine_pools": [object.union({"name": "main", "machine_config": [{"name": config}]}, roles)]}],
}

_new(distribution, roles, config) := fixture.plan(
	[fixture.create("rancher2_cluster_v2.a", _cluster(distribution, roles, "(unknown)")), config],
	{},
)

_running(config) := fixture.plan([fixture.keep("rancher2_cluster_v2.a", _cluster("rke2r", _server, "nc-a")), config], {})

_promoted := fixture.update("rancher2_cluster_v2.a", _cluster("rke2r", _worker, "nc-a"), _cluster("rke2r", _server, "nc-a"))

_micro := _config("amazonec2", {"instance_type": "t3.micro"})

cases["vSphere's memory is given in GiB"] := {
	"input": _alone("vsphere", {"memory_size": "8"}),
	"want": [["error", "memory_size is 8 MiB", "as in 4096"]],
}

cases["Nutanix's memory is given in GiB"] := {
	"input": _alone("nutanix", {"vm_mem": "16"}),
	"want": [["error", "vm_mem is 16 MiB"]],
}

cases["Harvester's memory is given in MiB"] := {
	"input": _alone("harvester", {"memory_size": "8192"}),
	"want": [["error", "8192 GiB", "in GiB"]],
}

cases["Harvester's only disk is tiny"] := {
	"input": _alone("harvester", {"disk_info": `{"disks": [{"size": 2}]}`}),
	"want": [["error", "disk_info is 2 GiB"]],
}

cases["a new disk is given in GiB"] := {
	"input": _alone("vsphere", {"disk_size": "80", "creation_type": "legacy"}),
	"want": [["error", "disk_size is 80 MiB"]],
}

cases["a clone's disk is given in GiB"] := {
	"input": _alone("vsphere", {"disk_size": "80", "creation_type": "template"}),
	"want": [["warning", "ignored", "keeps the template"]],
}

cases["an edit takes the memory away"] := {
	"input": _running(_memory("8192", "16")),
	"want": [["error", "16 MiB"]],
}

cases["an edit leaves a control plane 1 GiB"] := {
	"input": _running(_memory("8192", "1024")),
	"want": [["warning", "rancher2_machine_config_v2.a", "pool main of cluster prod"]],
}

cases["a new control plane is a micro instance"] := {
	"input": _new("rke2r", _server, _micro),
	"want": [["warning", "t3.micro, with 1024 MiB"]],
}

cases["an RKE2 worker is a nano instance"] := {
	"input": _new("rke2r", _worker, _config("amazonec2", {"instance_type": "t3.nano"})),
	"want": [["warning", "an RKE2 node"]],
}

cases["an RKE2 server has one CPU"] := {
	"input": _new("rke2r", _server, _config("nutanix", {"vm_cpus": "1", "vm_cores": "1"})),
	"want": [["warning", "1 CPU"]],
}

cases["small workers become servers"] := {
	"input": fixture.plan([_promoted, _memory("1024", "1024")], {}),
	"want": [["warning", "rancher2_cluster_v2.a"]],
}

cases["a new cluster's tiny config has one finding"] := {
	"input": _new("rke2r", _server, _config("vsphere", {"memory_size": "8"})),
	"want": [["error", "rancher2_machine_config_v2.a"]],
}

cases["a lab has the provider's defaults"] := {
	"input": _new("rke2r", _server, _config("vsphere", {"memory_size": "2048", "cpu_count": "2", "disk_size": "20480"})),
	"want": [],
}

cases["one socket has two cores"] := {
	"input": _new("rke2r", _server, _config("nutanix", {"vm_cpus": "1", "vm_cores": "2"})),
	"want": [],
}

cases["K3s runs on a micro instance"] := {
	"input": _new("k3s", _server, _micro),
	"want": [],
}

cases["Harvester counts in GiB"] := {
	"input": _alone("harvester", {"memory_size": "4", "disk_size": "0", "disk_info": `{"disks": [{"size": 40}, {"size": 1}]}`}),
	"want": [],
}

cases["the size is not known yet"] := {
	"input": _alone("vsphere", {"memory_size": "(unknown)"}),
	"want": [],
}

cases["the fault was there before"] := {
	"input": _running(_memory("8", "8")),
	"want": [],
}
