package cattleguard.rules["namespace-deleted_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_namespace.orders", {"id": "orders", "name": "orders", "project_id": "c-1:p-1"})

_holding(lookups) := object.union(
	{
		"clusters": {"c-1": {"name": "prod"}}, "namespaces/c-1": {"orders": {}},
		"claims/c-1": {}, "deployments/c-1": {}, "statefulsets/c-1": {}, "daemonsets/c-1": {}, "pods/c-1": {}, "apps/c-1": {},
	},
	lookups,
)

_in(namespace, name) := {$"{namespace}/{name}": {"metadata": {"namespace": namespace, "name": name}}}

_claim := object.union(_in("orders", "queue"), {"orders/queue": {"status": {"capacity": {"storage": "100Gi"}}}})

cases["it holds a claim and a workload"] := {
	"input": fixture.plan([_delete], _holding({"claims/c-1": _claim, "deployments/c-1": _in("orders", "api")})),
	"want": [["error", "destroys namespace orders, with 1 volume claim", "volume claim queue (100Gi)", "deployment api"]],
}

cases["it holds only a stateful set"] := {
	"input": fixture.plan([_delete], _holding({"statefulsets/c-1": _in("orders", "x")})),
	"want": [["error", "stateful set x"]],
}

cases["it holds only a daemon set"] := {
	"input": fixture.plan([_delete], _holding({"daemonsets/c-1": _in("orders", "x")})),
	"want": [["error", "daemon set x"]],
}

cases["it holds only a pod"] := {
	"input": fixture.plan([_delete], _holding({"pods/c-1": _in("orders", "x")})),
	"want": [["error", "pod x"]],
}

cases["it holds only a app"] := {
	"input": fixture.plan([_delete], _holding({"apps/c-1": _in("orders", "x")})),
	"want": [["error", "destroys namespace orders, with all that runs in it", "app x"]],
}

cases["only another namespace holds anything"] := {
	"input": fixture.plan([_delete], _holding({"deployments/c-1": _in("other", "api")})),
	"want": [["note", "namespace orders goes, but holds no workload, volume claim or app", "holds no workload"]],
}

cases["offline nothing is known"] := {
	"input": fixture.plan([_delete], {}),
	"want": [],
	"unverified": "offline",
}

cases["it moves to another project"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_namespace.orders", _delete.before, {"project_id": "c-1:p-2"})],
		{},
	),
	"want": [],
}

cases["it holds only a cron job"] := {
	"input": fixture.plan([_delete], _holding({"cronjobs/c-1": _in("orders", "invoices")})),
	"want": [["error", "cron job invoices"]],
}

cases["its claim's volume is retained"] := {
	"input": fixture.plan([_delete], _holding({
		"claims/c-1": object.union(_claim, {"orders/queue": {"spec": {"volumeName": "pv-1"}}}),
		"volumes/c-1": {"pv-1": {"spec": {"persistentVolumeReclaimPolicy": "Retain"}}},
	})),
	"want": [["error", "the data of queue is kept"]],
}
