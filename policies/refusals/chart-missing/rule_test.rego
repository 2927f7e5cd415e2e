package cattleguard.rules["chart-missing_test"]

import data.cattleguard.lib.fixture

_live := {
	"repositories/c-1": {
		"charts": {"status": {"indexConfigMapName": "a"}},
		"broken": {"status": {"conditions": [{"type": "Downloaded", "status": "False"}]}},
	},
	"charts/c-1/charts": {"metrics-stack": {"versions": ["2.0.0+up1", "1.1.3", "1.1.0"]}},
}

_app(edits) := fixture.create("rancher2_app_v2.a", object.union(
	{"cluster_id": "c-1", "repo_name": "charts", "chart_name": "metrics-stack", "chart_version": "1.1.0"},
	edits,
))

_install(edits) := fixture.plan([_app(edits)], _live)

_repository := fixture.create("rancher2_catalog_v2.a", {"cluster_id": "c-1", "name": "new"})

cases["the repository is misspelt"] := {
	"input": _install({"repo_name": "chart"}),
	"want": [["error", "Did you mean \"charts\""]],
}

cases["the repository was never downloaded"] := {
	"input": _install({"repo_name": "broken"}),
	"want": [["error", "could not download"]],
}

cases["the chart is misspelt"] := {
	"input": _install({"chart_name": "metric-stack"}),
	"want": [["error", "refused: repository charts has no chart \"metric-stack\"", "\"metrics-stack\""]],
}

cases["the version is not in the index"] := {
	"input": _install({"chart_version": "1.1.9"}),
	"want": [["error", "is 1.1.3"]],
}

cases["the version exists"] := {
	"input": _install({}),
	"want": [],
}

cases["the version lacks its build suffix"] := {
	"input": _install({"chart_version": "2.0.0"}),
	"want": [],
}

cases["the version is a range"] := {
	"input": _install({"chart_version": "~1.1"}),
	"want": [],
}

cases["the version is left to the provider"] := {
	"input": _install({"chart_version": "(unknown)"}),
	"want": [],
}

cases["another stack adds the repository"] := {
	"input": fixture.run({"a": [_repository], "b": [_app({"repo_name": "new"})]}, _live),
	"want": [],
}

cases["the cluster is new"] := {
	"input": _install({"cluster_id": "(unknown)"}),
	"want": [],
}

cases["the apply fails earlier, on an app that was imported without its namespace"] := {
	"input": fixture.plan([fixture.replacement("rancher2_app_v2.a", {"id": "c-1.web"}, _app({"repo_name": "chart"}).after)], _live),
	"want": [],
}
