package cattleguard.rules["repository-in-use_test"]

import data.cattleguard.lib.fixture

_delete := fixture.delete("rancher2_catalog_v2.charts", {"id": "c-1.charts", "cluster_id": "c-1", "name": "charts"})

_live(namespace, labels) := {
	"repositories/c-1": {"charts": {}},
	"apps/c-1": {$"{namespace}/web": {"metadata": {"namespace": namespace, "labels": labels}}},
}

_from(repository) := _live("shop", {"catalog.cattle.io/cluster-repo-name": repository})

_managed(repository) := fixture.keep(
	"rancher2_app_v2.web",
	{"id": "c-1.shop/web", "cluster_id": "c-1", "namespace": "shop", "name": "web", "repo_name": repository},
)

cases["an app came from it"] := {
	"input": fixture.plan([_delete], _from("charts")),
	"want": [["warning", "deletes repository charts, so app shop/web cannot be upgraded", "app shop/web in cluster c-1 unable to upgrade:"]],
}

cases["an app in this state names it"] := {
	"input": fixture.plan([_delete, _managed("charts")], _live("shop", {})),
	"want": [["warning", "unable to upgrade:"]],
}

cases["an app has no record"] := {
	"input": fixture.plan([_delete], _live("shop", {})),
	"want": [],
	"unverified": "unknown",
}

cases["the app came from another"] := {
	"input": fixture.plan([_delete], _from("other")),
	"want": [],
}

cases["the app moves to another"] := {
	"input": fixture.plan([_delete, _managed("other")], _from("charts")),
	"want": [],
}

_unrecorded(ids) := {"repositories/c-1": {"charts": {}}, "apps/c-1": {id: {"metadata": {}} | some id in ids}}

cases["only system apps have no record"] := {
	"input": fixture.plan([_delete], _unrecorded(["kube-system/rke2-coredns", "cattle-system/rancher-webhook", "cattle-fleet-system/agent"])),
	"want": [],
}

cases["an app that someone put in a system namespace has no record"] := {
	"input": fixture.plan([_delete], _unrecorded(["cattle-monitoring-system/rancher-monitoring"])),
	"want": [],
	"unverified": "unknown",
}

cases["an imported app came from it"] := {
	"input": fixture.plan([_delete, _managed(null)], _from("charts")),
	"want": [["warning", "app shop/web"]],
}

cases["an app's repository is not known until apply"] := {
	"input": fixture.plan([_delete, _managed("(unknown)")], _from("other")),
	"want": [],
	"unverified": "unknown",
}

cases["it is made again as it was"] := {
	"input": fixture.plan([fixture.replacement("rancher2_catalog_v2.charts", _delete.before, {})], _from("charts")),
	"want": [["note", "repository charts comes straight back as it was", "straight back"]],
}
