package cattleguard.rules["managed-twice_test"]

import data.cattleguard.lib.fixture

_project := {"id": "c-1:p-1", "cluster_id": "c-1", "name": "shop"}

_edit := fixture.update("rancher2_project.shop", _project, {"description": "Checkout"})

_keep := fixture.keep("rancher2_project.this", _project)

_namespace(project) := fixture.create("rancher2_namespace.web", {"name": "web", "project_id": project})

cases["one stack edits what another has too"] := {
	"input": fixture.run({"a": [_edit], "b": [_keep]}, {}),
	"want": [[
		"warning", "project shop is managed twice, so each apply undoes the other",
		"rancher2_project.shop in stack a and rancher2_project.this in stack b", "undoes",
	]],
}

cases["one stack deletes what another keeps"] := {
	"input": fixture.run({"a": [fixture.delete("rancher2_project.shop", _project)], "b": [_keep]}, {}),
	"want": [["error", "one resource deletes project shop, which another still manages", "in stack a", "in stack b", "deletes it"]],
}

cases["two stacks create one namespace"] := {
	"input": fixture.run({"a": [_namespace("c-1:p-1")], "b": [_namespace("c-1:p-2")]}, {}),
	"want": [["error", "both create web"], ["error", "both create web"]],
}

cases["the namesakes are in two clusters"] := {
	"input": fixture.run({"a": [_namespace("c-1:p-1")], "b": [_namespace("c-2:p-2")]}, {}),
	"want": [],
}

cases["their clusters are not known yet"] := {
	"input": fixture.run({"a": [_namespace("(unknown)")], "b": [_namespace("(unknown)")]}, {}),
	"want": [],
}

cases["one stack hands it over"] := {
	"input": fixture.run({"a": [fixture.forget("rancher2_project.this", _project)], "b": [_edit]}, {}),
	"want": [],
}

cases["two objects of a type with generated names are created"] := {
	"input": fixture.plan([fixture.create($"rancher2_machine_config_v2.{label}", {"generate_name": "prod"}) | some label in ["a", "b"]], {}),
	"want": [],
}
