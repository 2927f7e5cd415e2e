package cattleguard.rules["project-secret-not-copied_test"]

import data.cattleguard.lib.fixture

_live := {"projects": {"c-m-1:p-abcde": {"name": "shop"}}}

_on(version, changes) := object.union(fixture.plan(changes, _live), {"server": {"version": version}})

_plan(changes) := _on("v2.13.0", changes)

_labelled(project) := {"labels": {"management.cattle.io/project-scoped-secret": project}}

_values := {"name": "pull", "project_id": "c-m-1:p-abcde", "labels": "(unknown)"}

_registry(edits) := fixture.create("rancher2_registry.pull", object.union(_values, edits))

_secret(edits) := fixture.create("rancher2_secret_v2.a", object.union({"name": "pull", "cluster_id": "local"}, edits))

_in(namespace) := _secret(object.union({"namespace": namespace}, _labelled("p-abcde")))

_relabelled(from, to) := fixture.update("rancher2_secret.a", object.union(_values, _labelled(from)), _labelled(to))

_namespace(project) := fixture.create("rancher2_namespace.web", {"name": "web", "project_id": project})

cases["a project's registry has no label"] := {
	"input": _plan([_registry({})]),
	"want": [["warning", "project shop", "project-scoped-secret\" = \"p-abcde\""]],
}

cases["the label has the project's name"] := {
	"input": _plan([_registry(_labelled("shop"))]),
	"want": [["warning", "is not p-abcde"]],
}

cases["another project gets a namespace"] := {
	"input": _plan([_registry({}), _namespace("c-m-1:p-other")]),
	"want": [["warning", "lacks the label"]],
}

cases["the label's value changes"] := {
	"input": _plan([_relabelled("p-abcde", "shop")]),
	"want": [["warning", "delete the copies"]],
}

cases["a secret in the project's own namespace has no label"] := {
	"input": _plan([_secret({"namespace": "c-m-1-p-abcde"})]),
	"want": [["warning", "lacks the label"]],
}

cases["a labelled secret is in another project's namespace"] := {
	"input": _plan([_in("c-m-1-p-other")]),
	"want": [["warning", "is not p-other"]],
}

cases["a labelled secret is in an ordinary namespace"] := {
	"input": _plan([_in("default")]),
	"want": [["warning", "\"c-m-1-p-abcde\""]],
}

cases["the label is right"] := {
	"input": _plan([_registry(_labelled("p-abcde")), _in("c-m-1-p-abcde")]),
	"want": [],
}

cases["the project is an older one"] := {
	"input": _plan([_in("p-abcde")]),
	"want": [],
}

cases["the label is put right"] := {
	"input": _plan([_relabelled("shop", "p-abcde")]),
	"want": [],
}

cases["the label is not known yet"] := {
	"input": _plan([_registry(_labelled("(unknown)"))]),
	"want": [],
}

cases["the registry is for one namespace"] := {
	"input": _plan([_registry({"namespace_id": "web"})]),
	"want": [],
}

cases["the project is new"] := {
	"input": _plan([_registry({"project_id": "(unknown)"})]),
	"want": [],
}

cases["the project gets a namespace too"] := {
	"input": _plan([_registry({}), _namespace("c-m-1:p-abcde")]),
	"want": [],
}

cases["Rancher 2.11 needs no label"] := {
	"input": _on("v2.11.3", [_registry({})]),
	"want": [],
}

cases["an ordinary secret has no label"] := {
	"input": _plan([_secret({"namespace": "default"})]),
	"want": [],
}
