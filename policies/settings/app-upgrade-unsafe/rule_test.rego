package cattleguard.rules["app-upgrade-unsafe_test"]

import data.cattleguard.lib.fixture

_app := {"id": "c-1.web/shop", "cluster_id": "c-1", "namespace": "web", "name": "shop", "repo_name": "charts"}

_update(before, after) := fixture.update("rancher2_app_v2.shop", object.union(_app, before), after)

_version(chart, old, new) := fixture.plan(
	[_update({"chart_name": chart, "chart_version": old}, {"chart_version": new})],
	{"clusters": {"c-1": {"name": "prod"}}},
)

_values(running, before, after) := fixture.plan(
	[object.union(
		_update({"values": "(sensitive:1)", "chart_version": "1.0.0"}, {"chart_version": "1.1.0"}),
		{"outlines": {"before": {"deployment_values": [running], "values": [before]}, "after": {"values": [after]}}},
	)],
	{},
)

cases["an app goes back a version"] := {
	"input": _version("mesh", "1.1.0", "1.0.0"),
	"want": [["warning", "in cluster prod back from 1.1.0 to 1.0.0"]],
}

cases["an app goes up"] := {"input": _version("mesh", "1.9.0", "1.10.0"), "want": []}

cases["an app gets a range"] := {"input": _version("mesh", "1.9.0", "1.9"), "want": []}

cases["Longhorn goes back"] := {
	"input": _version("longhorn", "108.1.0+up1.9.2", "108.0.0+up1.8.2"),
	"want": [["error", "from 1.9.2 to 1.8.2"]],
}

cases["Longhorn skips a minor version"] := {"input": _version("longhorn", "1.7.3", "1.9.0"), "want": [["error", "will fail"]]}

cases["Longhorn takes one step"] := {"input": _version("longhorn", "106.2.1+up1.8.2", "108.1.0+up1.9.2"), "want": []}

cases["the release gets another chart"] := {
	"input": fixture.plan([_update({"chart_name": "mesh"}, {"chart_name": "metrics"})], {}),
	"want": [["error", "from chart mesh into metrics"]],
}

cases["an imported app has no values"] := {
	"input": fixture.plan([_update({"repo_name": null}, {"repo_name": "charts"})], {}),
	"want": [["warning", "it was imported", "helm get values --namespace 'web' 'shop'"]],
}

cases["a value that was set in Rancher goes"] := {
	"input": _values({"a": true, "db": {"size": true}, "global": {"cattle": {"url": true}}}, {"a": true}, {"a": true}),
	"want": [["warning", "without value db.size,"]],
}

cases["a value leaves the configuration"] := {"input": _values({"a": true, "b": true}, {"a": true, "b": true}, {"a": true}), "want": []}
