package cattleguard.rules["revision-change-ignored_test"]

import data.cattleguard.lib.fixture

_row(name, mode) := {"id": $"ctr-{name}", "name": name, "cluster_config": [{"rke_config": [{"authorization": [{"mode": mode}]}]}]}

_a := _row("a", "rbac")

_b := _row("b", "rbac")

_edit(before, after) := fixture.update(
	"rancher2_cluster_template.base",
	{"id": "ct-1", "name": "base", "template_revisions": before},
	{"template_revisions": after},
)

_configured(stored, configured) := object.union(
	fixture.keep("rancher2_cluster_template.base", {"id": "ct-1", "template_revisions": [_with(stored)]}),
	{"config": {"template_revisions": [_with(configured)]}},
)

_with(settings) := {"name": "a", "cluster_config": [{"rke_config": [settings]}]}

cases["a revision is edited"] := {
	"input": fixture.plan([_configured({"kubernetes_version": "v1.30"}, {"kubernetes_version": "v1.31"})], {}),
	"want": [["warning", "the edit to revision a is ignored", "kubernetes_version stays \"v1.30\", not \"v1.31\""]],
}

cases["a setting is added"] := {
	"input": fixture.plan([_configured({"ssh_agent_auth": false}, {"ssh_agent_auth": true})], {}),
	"want": [["warning", "ssh_agent_auth"]],
}

cases["the server reformats YAML and adds defaults"] := {
	"input": fixture.plan([_configured({"policy": "b: 1\nkind: P\n"}, {"policy": `{"kind": "P"}`})], {}),
	"want": [],
}

cases["a number is typed as a string"] := {
	"input": fixture.plan([_configured({"addon_job_timeout": 45}, {"addon_job_timeout": "45"})], {}),
	"want": [],
}

cases["the value is an expression"] := {
	"input": fixture.plan(
		[_configured({"kubernetes_version": "v1.30"}, {"kubernetes_version": "(unknown)"})],
		{},
	),
	"want": [],
}

cases["a revision is renamed"] := {
	"input": fixture.plan([_edit([_a], [{"id": "(unknown)", "name": "a2"}])], {}),
	"want": [["warning", "silently fails to create revision a2", "not create revision a2, nor remove a"]],
}

cases["reordering leaves a hole"] := {
	"input": fixture.plan([_edit([_a, _b], [_a, null])], {}),
	"want": [["warning", "silently fails to reorder or remove revisions", "hole"]],
}

cases["a revision is appended"] := {
	"input": fixture.plan([_edit([_a], [_a, {"name": "b"}])], {}),
	"want": [],
}
