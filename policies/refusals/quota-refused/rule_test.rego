package cattleguard.rules["quota-refused_test"]

import data.cattleguard.lib.fixture

_project(limit, share) := {
	"id": "c-1:p-1", "name": "shop", "cluster_id": "c-1",
	"resource_quota": [{"project_limit": [limit], "namespace_default_limit": [share]}],
}

_cpu(amount) := {"limits_cpu": amount}

_shop := _project(_cpu("8"), _cpu("2000m"))

_edit(limit, share) := fixture.update("rancher2_project.shop", _shop, _project(limit, share))

_namespace(name, limit) := {"id": name, "name": name, "project_id": "c-1:p-1", "resource_quota": [{"limit": [limit]}]}

_new(name, limit) := fixture.create($"rancher2_namespace.{name}", _namespace(name, limit))

_resize(amount) := fixture.update("rancher2_namespace.web", _namespace("web", _cpu("6")), _namespace("web", _cpu(amount)))

_on_default(name) := fixture.create($"rancher2_namespace.{name}", {"name": name, "project_id": "c-1:p-1", "resource_quota": "(unknown)"})

_web_deleted := object.union(
	fixture.delete("rancher2_namespace.web", _namespace("web", _cpu("6"))),
	{"depends_on": ["rancher2_project.shop"]},
)

_move(from, to) := fixture.update("rancher2_namespace.a", {"id": "a", "name": "a", "project_id": from}, {"project_id": to})

_new_project := fixture.create("rancher2_project.shop", object.remove(_shop, ["id"]))

_in_new_project(name, amount) := object.union(
	_new(name, _cpu(amount)),
	{"after": {"project_id": "(unknown)"}, "sources": {"project_id": ["rancher2_project.shop"]}},
)

_live := {
	"projects": {
		"c-1:p-1": {
			"name": "shop",
			"resourceQuota": {"limit": {"limitsCpu": "8000m"}, "usedLimit": {"limitsCpu": "6"}},
			"namespaceDefaultResourceQuota": {"limit": {"limitsCpu": "2"}},
		},
		"c-1:p-2": {"name": "open"},
	},
	"namespaces/c-1": {"web": {"metadata": {"annotations": {
		"field.cattle.io/projectId": "c-1:p-1",
		"field.cattle.io/resourceQuota": `{"limit":{"limitsCpu":"6000m"}}`,
	}}}},
}

_both(cpu, memory) := {"limits_cpu": cpu, "limits_memory": memory}

_plan(changes) := fixture.plan(changes, _live)

cases["the default is above the limit"] := {
	"input": fixture.plan([_edit(_cpu("8"), _cpu("12"))], {}),
	"want": [["error", "limits_cpu 12 against 8"]],
}

cases["binary and decimal units differ"] := {
	"input": _plan([_edit(_both("8", "1G"), _both("2", "1Gi"))]),
	"want": [["error", "limits_memory 1Gi against 1G"]],
}

cases["the blocks name different resources"] := {
	"input": _plan([_edit(_both("8", "8Gi"), _cpu("2"))]),
	"want": [["error", "limits_memory in only one"]],
}

cases["the limit goes below what is handed out"] := {
	"input": _plan([_edit(_cpu("5.5"), _cpu("2"))]),
	"want": [["error", "6 against 5500m", "6 (web) = 6"]],
}

cases["project and namespace shrink together"] := {
	"input": _plan([_edit(_cpu("4"), _cpu("2")), _resize("3")]),
	"want": [["error", "in one apply, and the limit in the next"]],
}

cases["a new namespace does not fit"] := {
	"input": _plan([_new("api", _cpu("3"))]),
	"want": [["error", "6 (web) + 3 (api) = 9"]],
}

cases["a namespace outgrows the project"] := {
	"input": _plan([_resize("8001m")]),
	"want": [["error", "8001m against 8"]],
}

cases["two namespaces on the default do not both fit"] := {
	"input": _plan([_on_default("a"), _on_default("b")]),
	"want": [["error", "= 10", "quota of zero"]],
}

cases["two stacks each take the last share"] := {
	"input": fixture.run({"a": [_new("a", _cpu("2"))], "b": [_new("b", _cpu("2"))]}, _live),
	"want": [["error", "10 against 8"]],
}

cases["a namespace names other resources"] := {
	"input": _plan([_new("api", _both("1", "1Gi"))]),
	"want": [["error", "only one of them sets limits_memory"]],
}

cases["a namespace moves in"] := {
	"input": _plan([_move("c-1:p-2", "c-1:p-1")]),
	"want": [["error", "moves no namespace"]],
}

cases["a new project is overbooked"] := {
	"input": fixture.plan([_new_project, _in_new_project("a", "5"), _in_new_project("b", "4")], {}),
	"want": [["error", "9 against 8"]],
}

cases["a share changes hands in one apply"] := {
	"input": _plan([_resize("2"), _new("api", _cpu("4"))]),
	"want": [["warning", "may be refused: project shop has room only once a namespace shrinks", "rancher2_namespace.api", "nothing orders"]],
}

cases["a first quota is too small for the namespaces"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_project.shop", object.remove(_shop, ["resource_quota"]), _project(_cpu("3"), _cpu("2")))],
		{
			"projects": {"c-1:p-1": {"name": "shop"}},
			"namespaces/c-1": {name: {"metadata": {"annotations": {"field.cattle.io/projectId": "c-1:p-1"}}} | some name in ["a", "b"]},
		},
	),
	"want": [["error", "refused: the new default of project shop does not fit its limit", "2 namespaces", "4 against 3"]],
}

cases["a namespace fits exactly"] := {
	"input": _plan([_new("api", _cpu("2000m"))]),
	"want": [],
}

cases["a namespace on the default fits"] := {
	"input": _plan([_on_default("a")]),
	"want": [],
}

cases["the limit comes down to what is handed out"] := {
	"input": _plan([_edit(_cpu("6000m"), _cpu("2"))]),
	"want": [],
}

cases["project and namespace grow together"] := {
	"input": _plan([_edit(_cpu("16"), _cpu("2")), _resize("12")]),
	"want": [],
}

cases["the namespace is deleted before the limit drops"] := {
	"input": _plan([_edit(_cpu("2"), _cpu("2")), _web_deleted]),
	"want": [],
}

cases["a resource is newly limited, with room"] := {
	"input": _plan([_edit(_both("8", "8Gi"), _both("2", "1024Mi"))]),
	"want": [],
}

cases["a namespace moves out"] := {
	"input": _plan([_move("c-1:p-1", "c-1:p-2")]),
	"want": [],
}

cases["a namespace shrinks"] := {
	"input": _plan([_resize("1")]),
	"want": [],
}

cases["a renamed namespace frees its share first"] := {
	"input": _plan([fixture.replacement("rancher2_namespace.web", _namespace("web", _cpu("6")), {"name": "www"})]),
	"want": [],
}

cases["a new project has room"] := {
	"input": fixture.plan([_new_project, _in_new_project("a", "4"), _in_new_project("b", "4")], {}),
	"want": [],
}

cases["the quota is not known yet"] := {
	"input": _plan([_new("api", _cpu("(unknown)"))]),
	"want": [],
}

cases["the project has no quota"] := {
	"input": _plan([object.union(_new("api", _cpu("99")), {"after": {"project_id": "c-1:p-2"}})]),
	"want": [],
}

cases["a namespace's quota is no quantity"] := {
	"input": _plan([_new("api", _cpu("2 cores"))]),
	"want": [["error", "2 cores"]],
}

cases["an old snapshot does not say what the other namespaces hold"] := {
	"input": object.union(
		fixture.plan(
			[fixture.keep("rancher2_project.shop", _shop), _new("api", _cpu("7"))],
			{"projects": {}, "namespaces/c-1": {"web": {"metadata": {"annotations": {"field.cattle.io/projectId": "c-1:p-1"}}}}},
		),
		{"live": {"projects": {"outdated": true}, "namespaces/c-1": {"outdated": true}}},
	),
	"want": [],
}

_gpus(amount) := {"extended": {"requests.nvidia.com/gpu": amount}}

_on(version, given) := object.union(given, {"server": {"version": version}})

_new_with(limit, share) := _on("v2.14.0", fixture.plan([fixture.create("rancher2_project.ml", _project(limit, share))], {}))

# Of the project's 4 GPUs, namespace web holds some, and each new namespace gets 2.
_with_gpus(changes, held) := _on("v2.14.0", fixture.plan(changes, {
	"projects": {"c-1:p-1": {
		"name": "shop",
		"resourceQuota": {"limit": _gpus("4"), "usedLimit": _gpus(held)},
		"namespaceDefaultResourceQuota": {"limit": _gpus("2")},
	}},
	"namespaces/c-1": {"web": {"metadata": {"annotations": {
		"field.cattle.io/projectId": "c-1:p-1",
		"field.cattle.io/resourceQuota": json.marshal({"limit": _gpus(held)}),
	}}}},
}))

cases["an extended quota adds up"] := {"input": _new_with(_gpus("2"), _gpus("2")), "want": []}

cases["an extended default is above its limit"] := {
	"input": _new_with(_gpus("2"), _gpus("3")),
	"want": [["error", "extended.requests.nvidia.com/gpu 3 against 2"]],
}

cases["only the limit is extended"] := {
	"input": _new_with(object.union(_cpu("8"), _gpus("2")), _cpu("2")),
	"want": [["error", "sets extended in only one"]],
}

cases["an older server drops an extended quota"] := {"input": _on("v2.13.0", _new_with(_gpus("2"), _gpus("3"))), "want": []}

cases["the two extended maps name different resources"] := {
	"input": _new_with(_gpus("2"), {"extended": {"count/jobs.batch": "9"}}),
	"want": [],
}

cases["an extended limit goes below what is held"] := {
	"input": _with_gpus([_edit(_gpus("2"), _gpus("2"))], "3"),
	"want": [["error", "gpu 3 against 2"]],
}

cases["a namespace has its own quota beside an extended one"] := {
	"input": _with_gpus([_new("api", _cpu("1"))], "2"),
	"want": [["error", "cannot send one", "Remove its resource_quota"]],
}

cases["a namespace moves into a project whose only quota is extended"] := {
	"input": _with_gpus([_move("c-1:p-2", "c-1:p-1")], "2"),
	"want": [["error", "moves no namespace"]],
}

cases["a namespace takes the extended default"] := {"input": _with_gpus([_on_default("api")], "2"), "want": []}

cases["too little of an extended resource is left"] := {
	"input": _with_gpus([_on_default("api")], "3"),
	"want": [["warning", "new namespaces of project shop may get a quota of zero", "gpu 5 against 4", "quota of zero"]],
}
