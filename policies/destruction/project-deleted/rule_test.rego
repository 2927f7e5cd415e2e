package cattleguard.rules["project-deleted_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_project.billing", {"id": "c-1:p-1", "name": "billing", "cluster_id": "c-1"})

_live(annotations) := {
	"projects": {"c-1:p-1": {"name": "billing"}},
	"namespaces/c-1": {"data": {"metadata": {"annotations": annotations}}},
	"claims/c-1": {"data/db": {"metadata": {"namespace": "data", "name": "db"}, "status": {"capacity": {"storage": "5Gi"}}}},
}

_made_by_rancher := _live({"field.cattle.io/projectId": "c-1:p-1", "field.cattle.io/creatorId": "u-1"})

_system := {"before": {"labels": {"authz.management.cattle.io/system-project": "true"}}}

_namespace := fixture.delete("rancher2_namespace.data", {"id": "data", "project_id": "c-1:p-1"})

cases["a namespace goes with it"] := {
	"input": fixture.plan([_delete], _made_by_rancher),
	"want": [["error", "namespace data", "volume claim db (5Gi)"]],
}

cases["a namespace is only unassigned"] := {
	"input": fixture.plan([_delete], _live({"field.cattle.io/projectId": "c-1:p-1"})),
	"want": [["warning", "without the members"]],
}

cases["it is the system project"] := {
	"input": fixture.plan([object.union(_delete, _system)], {}),
	"want": [["error", "405"]],
	"unverified": "offline",
}

cases["it is empty"] := {
	"input": fixture.plan([_delete], _live({"field.cattle.io/projectId": "c-1:p-2"})),
	"want": [["note"]],
}

cases["the plan deletes the namespace by name"] := {
	"input": fixture.plan([_delete, _namespace], _made_by_rancher),
	"want": [["note"]],
}
