package cattleguard.rules["fleet-target-lost_test"]

import data.cattleguard.lib.fixture

_relabel(before, after) := object.union(
	object.remove(fixture.update("rancher2_cluster_v2.prod", {"id": "fleet-default/prod", "name": "prod", "labels": before}, {}), ["after"]),
	{"after": {"id": "fleet-default/prod", "name": "prod", "labels": after}},
)

_fleet(spec) := {
	"git_repos": {"fleet-default/ingress": {"metadata": {"name": "ingress", "namespace": "fleet-default"}, "spec": spec}},
	"cluster_groups": {"fleet-default/edge": {
		"metadata": {"name": "edge", "namespace": "fleet-default", "labels": {"tier": "edge"}},
		"spec": {"selector": {"matchLabels": {"site": "shop"}}},
	}},
}

_by_label := {"targets": [{"clusterSelector": {"matchLabels": {"env": "prod"}}}]}

cases["the label that a GitRepo selects goes"] := {
	"input": fixture.plan([_relabel({"env": "prod"}, {})], _fleet(_by_label)),
	"want": [["error", "what GitRepo ingress deployed", `"env" = "prod"`]],
}

cases["another label changes"] := {
	"input": fixture.plan([_relabel({"env": "prod", "a": "1"}, {"env": "prod", "a": "2"})], _fleet(_by_label)),
	"want": [],
}

cases["the cluster starts to match"] := {"input": fixture.plan([_relabel({}, {"env": "prod"})], _fleet(_by_label)), "want": []}

cases["the GitRepo keeps its resources"] := {
	"input": fixture.plan([_relabel({"env": "prod"}, {})], _fleet(object.union(_by_label, {"keepResources": true}))),
	"want": [["warning", "gets no more updates from GitRepo"]],
}

cases["a second target names the cluster"] := {
	"input": fixture.plan([_relabel({"env": "prod"}, {})], _fleet({"targets": [_by_label.targets[0], {"clusterName": "prod"}]})),
	"want": [],
}

cases["it leaves a group"] := {
	"input": fixture.plan([_relabel({"site": "shop"}, {"site": "hq"})], _fleet({"targets": [{"clusterGroup": "edge"}]})),
	"want": [["error", "ingress"]],
}

cases["it leaves a group that is selected by its labels"] := {
	"input": fixture.plan(
		[_relabel({"site": "shop"}, {})],
		_fleet({"targets": [{"clusterGroupSelector": {"matchLabels": {"tier": "edge"}}}]}),
	),
	"want": [["error", "ingress"]],
}

cases["a new label excludes it"] := {
	"input": fixture.plan(
		[_relabel({}, {"frozen": "yes"})],
		_fleet({"targets": [{"clusterSelector": {"matchExpressions": [{"key": "frozen", "operator": "DoesNotExist"}]}}]}),
	),
	"want": [["error", "Leave the new label out"]],
}

cases["an imported cluster moves to another workspace"] := {
	"input": fixture.plan(
		[fixture.update(
			"rancher2_cluster.prod",
			{"id": "c-1", "name": "prod", "fleet_workspace_name": "fleet-default"},
			{"fleet_workspace_name": "edge"},
		)],
		_fleet({"targets": [{"clusterSelector": {}}]}),
	),
	"want": [["error", "leaves workspace fleet-default"]],
}

_in_workspace(name) := {"provisioning_clusters": {"fleet-default/prod": {"status": {"fleetWorkspaceName": name}}}}

_edge_repo := {"git_repos": {"edge/kiosk": {"metadata": {"name": "kiosk", "namespace": "edge"}, "spec": _by_label}}}

cases["the cluster was moved to another workspace in Rancher"] := {
	"input": fixture.plan([_relabel({"env": "prod"}, {})], object.union_n([_fleet(_by_label), _edge_repo, _in_workspace("edge")])),
	"want": [["error", "what GitRepo kiosk deployed", "uninstalls what GitRepo kiosk"]],
}

_annotated(name, feature) := fixture.plan(
	[fixture.update(
		"rancher2_cluster_v2.prod",
		{"id": "fleet-default/prod", "name": "prod"},
		{"annotations": {"provisioning.cattle.io/fleet-workspace-name": name}},
	)],
	object.union_n([
		_fleet({"targets": [{"clusterSelector": {}}]}),
		_in_workspace("fleet-default"),
		{"features": {"provisioningv2-fleet-workspace-back-population": feature}},
	]),
)

_on_by_default := {"status": {"default": true}}

cases["an annotation moves the cluster"] := {"input": _annotated("edge", _on_by_default), "want": [["error", "workspace fleet-default"]]}

cases["the annotation's feature is off"] := {"input": _annotated("edge", {"value": false, "status": {"default": true}}), "want": []}

cases["the annotation names the workspace that it is in"] := {"input": _annotated("fleet-default", _on_by_default), "want": []}

cases["the annotation is not known until apply"] := {"input": _annotated("(unknown)", _on_by_default), "want": [], "unverified": "unknown"}
