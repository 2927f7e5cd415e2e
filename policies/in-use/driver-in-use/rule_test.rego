package cattleguard.rules["driver-in-use_test"]

import data.cattleguard.lib.fixture

_driver := {"id": "amazonec2", "name": "amazonec2", "active": true}

_switch(before, after) := fixture.update("rancher2_node_driver.ec2", object.union(_driver, {"active": before}), {"active": after})

_pools(kind) := {"provisioning_clusters": {"fleet-default/prod": {
	"metadata": {"name": "prod", "namespace": "fleet-default"},
	"spec": {"rkeConfig": {"machinePools": [{"name": "web", "machineConfigRef": {"kind": kind}}]}},
}}}

_rke1 := {
	"node_templates": {"nt-1": {"name": "small", "driver": "amazonec2"}},
	"node_pools": {"np-1": {"name": "work", "nodeTemplateId": "nt-1"}},
}

_engine(builtin) := fixture.delete("rancher2_cluster_driver.oke", {"id": "kd-1", "name": "oke", "builtin": builtin})

cases["a node driver in use is deactivated"] := {
	"input": fixture.plan([_switch(true, false)], _pools("Amazonec2Config")),
	"want": [["error", "cluster prod"]],
}

cases["a node pool uses it"] := {
	"input": fixture.plan([fixture.delete("rancher2_node_driver.ec2", _driver)], _rke1),
	"want": [["error", "node pool work", "refused: driver"]],
}

cases["pools use another driver"] := {
	"input": fixture.plan([_switch(true, false)], _pools("AzureConfig")),
	"want": [],
}

cases["it is activated"] := {
	"input": fixture.plan([_switch(false, true)], {}),
	"want": [],
}

cases["a cluster driver is in use"] := {
	"input": fixture.plan([_engine(false)], {"clusters": {"c-1": {"name": "prod", "driver": "oke"}}}),
	"want": [["error", "cluster prod"]],
}

cases["a cluster driver is built in"] := {
	"input": fixture.plan([_engine(true)], {"clusters": {"c-1": {"name": "prod", "driver": "oke"}}}),
	"want": [],
}

cases["a cluster driver is unused"] := {
	"input": fixture.plan([_engine(false)], {"clusters": {}}),
	"want": [],
}
