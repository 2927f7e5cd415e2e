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
	"want": [["error", "app shop refuses to go from 1.9.2 to 1.8.2", "from 1.9.2 to 1.8.2"]],
}

cases["Longhorn skips a minor version"] := {"input": _version("longhorn", "1.7.3", "1.9.0"), "want": [["error", "will fail"]]}

cases["Longhorn takes one step"] := {"input": _version("longhorn", "106.2.1+up1.8.2", "108.1.0+up1.9.2"), "want": []}

cases["the release gets another chart"] := {
	"input": fixture.plan([_update({"chart_name": "mesh"}, {"chart_name": "metrics"})], {}),
	"want": [["error", "app shop turns from chart mesh into metrics", "from chart mesh into metrics"]],
}

cases["an imported app has no values"] := {
	"input": fixture.plan([_update({"repo_name": null}, {"repo_name": "charts"})], {}),
	"want": [["warning", "app shop loses all its values", "it was imported", "helm get values --namespace 'web' 'shop'"]],
}

cases["a value that was set in Rancher goes"] := {
	"input": _values({"a": true, "db": {"size": true}, "global": {"cattle": {"url": true}}}, {"a": true}, {"a": true}),
	"want": [["warning", "app shop loses value db.size", "without value db.size,"]],
}

cases["a value leaves the configuration"] := {"input": _values({"a": true, "b": true}, {"a": true, "b": true}, {"a": true}), "want": []}

cases[$"{old} to {new} goes back"] := {"input": _version("mesh", old, new), "want": [["warning", $"back from {old} to {new}"]]} if {
	some [old, new] in [
		["1.2.101", "1.2.100"],
		["1.2.201", "100.0.0+up1.2.1"],
		["100.3.0+up1.2.1", "1.2.101"],
		["100.3.0+up1.2.5", "1.2.101"],
		["100.3.0+up1.2.5", "1.2.4"],
		["100.0.0", "1.0.100"],
		["104.2.1+up1.7.2", "105.0.0+up1.6.4"],
		["105.1.0+up1.2.1", "104.0.0+up1.2.1"],
		["106.1.0+up69.8.2-rancher.10", "106.0.0+up69.8.2-rancher.2"],
		["102.0.0+up1.2.1", "101.0.0"],
		["102.0.0", "101.0.0"],
		["0.1.120", "0.1.99"],
	]
}

cases[$"{old} to {new} does not go back"] := {"input": _version("mesh", old, new), "want": []} if {
	some [old, new] in [
		["1.2.101", "100.3.0+up1.2.1"],
		["3.9.001", "100.0.0+up3.9.0"],
		["9.4.203", "100.0.0+up16.6.0"],
		["1.0.100", "100.0.0"],
		["100.0.0", "101.0.0+up1.2.1"],
		["100.3.0+up1.2.1", "1.3.100"],
		["100.3.0+up1.2.1", "1.2.1"],
		["104.0.0+up1.2.1", "105.1.0+up1.2.1"],
		["105.0.0+up1.6.4", "104.2.1+up1.7.2"],
		["105.0.0+up1.6.4", "(unknown)"],
		["0.1.99", "0.1.120"],
	]
}

_moved(old, new) := fixture.plan(
	[_update({"chart_name": "mesh", "chart_version": old}, {"chart_version": new, "repo_name": "makers"})],
	{},
)

cases["an app moves from Rancher's build to a later one of its makers"] := {"input": _moved("1.2.101", "1.2.3"), "want": []}

cases["an app moves from Rancher's own number to its makers'"] := {"input": _moved("102.0.0", "3.1.0"), "want": []}

cases["an app moves from Rancher's build to an earlier one of its makers"] := {
	"input": _moved("1.2.301", "1.2.1"),
	"want": [["warning", "back from"]],
}

cases["Longhorn moves to the newer numbering"] := {"input": _version("longhorn", "1.1.201", "100.0.0+up1.1.2"), "want": []}

cases["Longhorn gets a range of its own minor version"] := {"input": _version("longhorn", "1.9.2", "1.9"), "want": []}

cases["Longhorn gets an earlier build of the same version"] := {
	"input": _version("longhorn", "108.1.0+up1.9.2", "107.1.0+up1.9.2"),
	"want": [["warning", "app shop goes back from 108.1.0+up1.9.2 to 107.1.0+up1.9.2", "back from"]],
}

cases["an app moves to a patch number that really has three digits"] := {"input": _moved("0.1.99", "0.1.120"), "want": []}
