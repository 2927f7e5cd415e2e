package cattleguard.rules["revision-in-use_test"]

import data.cattleguard.lib.fixture

_row(name, mode) := {"id": $"ctr-{name}", "name": name, "cluster_config": [{"rke_config": [{"authorization": [{"mode": mode}]}]}]}

_a := _row("a", "rbac")

_b := _row("b", "rbac")

_edit(before, after) := fixture.update(
	"rancher2_cluster_template.base",
	{"id": "ct-1", "name": "base", "template_revisions": before},
	{"template_revisions": after},
)

_on(revision) := {
	"cluster_templates": {"ct-1": {}},
	"revisions": {revision: {"name": trim_prefix(revision, "ctr-"), "clusterTemplateId": "ct-1"}},
	"clusters": {"c-1": {"name": "prod-eu", "clusterTemplateId": "ct-1", "clusterTemplateRevisionId": revision}},
}

_cluster := {"id": "c-1", "name": "prod-eu", "cluster_template_revision_id": "ctr-a"}

_dependent(change) := object.union(change, {"depends_on": ["rancher2_cluster_template.base"]})

_move := _dependent(fixture.update("rancher2_cluster.eu", _cluster, {"cluster_template_revision_id": "ctr-b"}))

_delete := fixture.delete("rancher2_cluster_template.base", {"id": "ct-1", "name": "base"})

cases["a revision in use is dropped"] := {
	"input": fixture.plan([_edit([_a, _b], [_b])], _on("ctr-a")),
	"want": [["error", "delete revision a (used by prod-eu)", "two applies"]],
}

cases["an unused revision is dropped"] := {
	"input": fixture.plan([_edit([_a, _b], [_b])], _on("ctr-b")),
	"want": [],
}

cases["appending rewrites a revision without authorization"] := {
	"input": fixture.plan([_edit([_row("a", null)], [_row("a", null), {"name": "b"}])], _on("ctr-a")),
	"want": [["error", "update revision a", "authorization {"]],
}

cases["appending leaves one with authorization alone"] := {
	"input": fixture.plan([_edit([_a], [_a, {"name": "b"}])], _on("ctr-a")),
	"want": [],
}

cases["a kept revision inherits a value"] := {
	"input": fixture.plan([_edit([_a, _b], [object.union(_b, {"labels": {"x": "y"}})])], _on("ctr-b")),
	"want": [["error", "refused: cannot update revision b, still in use", "labels.x"]],
}

cases["a revision was made after the plan"] := {
	"input": fixture.plan([_edit([_a], [_a, {"name": "b"}])], _on("ctr-hotfix")),
	"want": [["error", "hotfix was made after this plan"]],
}

cases["a rename deletes nothing"] := {
	"input": fixture.plan([_edit([_a], [{"id": "(unknown)", "name": "a2"}])], _on("ctr-a")),
	"want": [],
}

cases["moving the cluster in the same apply is too late"] := {
	"input": fixture.plan([_edit([_a, _b], [_b]), _move], _on("ctr-a")),
	"want": [["error", "prod-eu"]],
}

cases["offline the state knows a user"] := {
	"input": fixture.plan([_edit([_a, _b], [_b]), _move], {}),
	"want": [["error", "prod-eu"]],
	"unverified": "offline",
}

cases["the template is deleted"] := {
	"input": fixture.plan([_delete], _on("ctr-a")),
	"want": [["error", "template base is used by cluster prod-eu"]],
}

cases["its only cluster is deleted first"] := {
	"input": fixture.plan([_delete, _dependent(fixture.delete("rancher2_cluster.eu", _cluster))], _on("ctr-a")),
	"want": [],
}

cases["its cluster is deleted in no known order"] := {
	"input": fixture.plan([_delete, fixture.delete("rancher2_cluster.eu", _cluster)], _on("ctr-a")),
	"want": [["error", "refused: cannot delete template base, used by 1 cluster"]],
}

cases["the server has no templates"] := {
	"input": fixture.plan([_delete], {"cluster_templates": {}}),
	"want": [],
	"unverified": "not-on-server",
}

cases["the list is unknown"] := {
	"input": fixture.plan([_edit([_a], "(unknown)")], _on("ctr-a")),
	"want": [],
	"unverified": "unknown",
}
