package cattleguard.rules["revision-move-refused_test"]

import data.cattleguard.lib.fixture

_cluster := {"id": "c-1", "name": "prod", "cluster_template_id": "ct-1", "cluster_template_revision_id": "ctr-a"}

_move(revision) := fixture.update("rancher2_cluster.prod", _cluster, {"cluster_template_revision_id": revision})

_live := {"revisions": {
	"ctr-a": {"name": "a", "clusterTemplateId": "ct-1", "enabled": true},
	"ctr-b": {"name": "b", "clusterTemplateId": "ct-1", "enabled": true},
	"ctr-off": {"name": "retired", "clusterTemplateId": "ct-1", "enabled": false},
	"ctr-x": {"name": "x", "clusterTemplateId": "ct-2", "enabled": true},
}}

cases["the revision is disabled"] := {
	"input": fixture.plan([_move("ctr-off")], _live),
	"want": [["error", "retired, which is disabled"]],
}

cases["any update on a disabled revision"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster.prod", _move("ctr-off").after, {"description": "x"})],
		_live,
	),
	"want": [["error", "refused: revision retired is disabled", "disabled"]],
}

cases["the revision is of another template"] := {
	"input": fixture.plan([_move("ctr-x")], _live),
	"want": [["error", "refused: the cluster cannot leave template ct-1", "another template"]],
}

cases["the revision is missing"] := {
	"input": fixture.plan([_move("ctr-gone")], _live),
	"want": [["error", "refused: there is no revision ctr-gone", "does not have"]],
}

cases["the cluster is detached"] := {
	"input": fixture.plan([_move(null)], _live),
	"want": [["error", "refused: the cluster is left without a revision", "without a revision"]],
}

cases["a plain cluster is attached"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster.prod", {"id": "c-1", "name": "prod"}, _cluster)],
		_live,
	),
	"want": [["error", "refused: a cluster made without a template cannot get one", "has no template"]],
}

cases["the revision is fine"] := {
	"input": fixture.plan([_move("ctr-b")], _live),
	"want": [],
}

cases["the revision is unknown"] := {
	"input": fixture.plan([_move("(unknown)")], _live),
	"want": [],
	"unverified": "unknown",
}

cases["a new cluster takes a new revision"] := {
	"input": fixture.plan(
		[fixture.create("rancher2_cluster.new", {"cluster_template_revision_id": "(unknown)"})],
		{},
	),
	"want": [],
}
