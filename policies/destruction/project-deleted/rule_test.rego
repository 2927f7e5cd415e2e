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
	"want": [["error", "destroys project billing, with namespace data and 1 volume claim", "namespace data", "volume claim db (5Gi)"]],
}

cases["a namespace is only unassigned"] := {
	"input": fixture.plan([_delete], _live({"field.cattle.io/projectId": "c-1:p-1"})),
	"want": [["warning", "deletes project billing, leaving namespace data without members", "without the members"]],
}

cases["it is the system project"] := {
	"input": fixture.plan([object.union(_delete, _system)], {}),
	"want": [["error", "refused: the system project billing cannot be deleted", "405"]],
	"unverified": "offline",
}

cases["it is empty"] := {
	"input": fixture.plan([_delete], _live({"field.cattle.io/projectId": "c-1:p-2"})),
	"want": [["note", "project billing goes, but takes no namespace with it"]],
}

cases["the plan deletes the namespace by name"] := {
	"input": fixture.plan([_delete, _namespace], _made_by_rancher),
	"want": [["note"]],
}

_gone(address, before) := object.union(fixture.delete(address, before), {"reason": "delete_because_each_key", "removed_from": ""})

_billing := {"id": "c-1:p-1", "name": "billing", "cluster_id": "c-1"}

_leaves := _gone(`rancher2_project.all["billing"]`, _billing)

_joins(key) := fixture.create($`rancher2_project.all["{key}"]`, {"name": key, "cluster_id": "c-1"})

_space_leaves(address, name) := _gone(address, {"id": name, "name": name, "project_id": "c-1:p-1"})

_space_joins(address, name) := fixture.create(address, {"name": name, "project_id": "(unknown)"})

cases["its key is renamed, with the keys that are made from it"] := {
	"input": fixture.plan(
		[
			_leaves, _joins("money"),
			_space_leaves(`rancher2_namespace.all["billing/db"]`, "billing-db"), _space_joins(`rancher2_namespace.all["money/db"]`, "money-db"),
			_space_leaves(`rancher2_namespace.all["billing/web"]`, "web"), _space_joins(`rancher2_namespace.all["money/web"]`, "web"),
		],
		_made_by_rancher,
	),
	"want": [[
		"error", `Was "billing" renamed to "money"?`, "If the key was not renamed: Move the namespaces",
		`Keep name = "billing-db": a new value`, `unless you keep name = "billing"`,
		`to   = rancher2_project.all["money"]`, `to   = rancher2_namespace.all["money/db"]`, `to   = rancher2_namespace.all["money/web"]`,
	]],
}

cases["its key is renamed, and its name stays"] := {
	"input": fixture.plan([_leaves, object.union(_joins("money"), {"after": {"name": "billing"}})], _made_by_rancher),
	"want": [["error", "Its address changed", `to   = rancher2_project.all["money"]`]],
}

_in_module := [
	_gone(`module.team["billing"].rancher2_project.this`, _billing),
	fixture.create(`module.team["money"].rancher2_project.this`, {"name": "money", "cluster_id": "c-1"}),
]

cases["its module's key is renamed"] := {
	"input": fixture.plan(_in_module, _made_by_rancher),
	"want": [["error", "from = module.team[\"billing\"]\n  to   = module.team[\"money\"]\n}"]],
}

cases["its module's key is renamed, and a key inside with it"] := {
	"input": fixture.plan(
		array.concat(_in_module, [
			_space_leaves(`module.team["billing"].rancher2_namespace.all["billing-db"]`, "billing-db"),
			_space_joins(`module.team["money"].rancher2_namespace.all["money-db"]`, "money-db"),
		]),
		_made_by_rancher,
	),
	"want": [["error", `to   = module.team["money"].rancher2_project.this`, `to   = module.team["money"].rancher2_namespace.all["money-db"]`]],
}

_is_no_rename := [["error", "Its key is gone from for_each", "Move the namespaces"]]

cases["one key goes and two come"] := {
	"input": fixture.plan([_leaves, _joins("money"), _joins("ads")], _made_by_rancher),
	"want": _is_no_rename,
}

cases["the key that comes is in another cluster"] := {
	"input": fixture.plan([_leaves, fixture.create(`rancher2_project.all["ads"]`, {"name": "ads", "cluster_id": "c-2"})], _made_by_rancher),
	"want": _is_no_rename,
}

cases["another block keeps both keys"] := {
	"input": fixture.plan(
		[
			_leaves, _joins("ads"),
			fixture.keep(`rancher2_user.lead["billing"]`, {"id": "u-1"}), fixture.keep(`rancher2_user.lead["ads"]`, {"id": "u-2"}),
		],
		_made_by_rancher,
	),
	"want": _is_no_rename,
}

_last := object.union(_gone("rancher2_project.all[1]", _billing), {"reason": "delete_because_count_index"})

_first := {"id": "c-1:p-0", "name": "ads", "cluster_id": "c-1"}

cases["count shifts, so that the project before it takes its name"] := {
	"input": fixture.plan([fixture.update("rancher2_project.all[0]", _first, {"name": "billing"}), _last], _made_by_rancher),
	"want": [[
		"error", "count has shifted", "shifts to rancher2_project.all[0]",
		"from = rancher2_project.all[0]\n  to   = rancher2_project.all[\"ads\"]",
		"from = rancher2_project.all[1]\n  to   = rancher2_project.all[\"billing\"]",
	]],
}

cases["count only shrinks"] := {
	"input": fixture.plan([fixture.keep("rancher2_project.all[0]", _first), _last], _made_by_rancher),
	"want": [["error", "past the end of count", "Move the namespaces"]],
}
