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
	"want": [["warning", "app shop/web in cluster c-1 unable to upgrade:"]],
}

cases["an app in this state names it"] := {
	"input": fixture.plan([_delete, _managed("charts")], _live("shop", {})),
	"want": [["warning", "unable to upgrade:"]],
}

cases["an app has no record"] := {
	"input": fixture.plan([_delete], _live("shop", {})),
	"want": [["warning", "if that is where"]],
}

cases["the app came from another"] := {
	"input": fixture.plan([_delete], _from("other")),
	"want": [],
}

cases["the app moves to another"] := {
	"input": fixture.plan([_delete, _managed("other")], _from("charts")),
	"want": [],
}

cases["only system apps have no record"] := {
	"input": fixture.plan([_delete], _live("kube-system", {})),
	"want": [],
}
