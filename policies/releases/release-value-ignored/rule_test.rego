package cattleguard.rules["release-value-ignored_test"]

import data.cattleguard.lib.release_fixture as given

_ignored(fields) := {"ignored": [object.union({"key": "replicaCont"}, fields)]}

cases["a key is misspelt"] := {
	"input": given.app(_ignored({"nearest": "replicaCount"}), {}),
	"want": [["warning", "ignores the value replicaCont, which the chart does not read", "did you mean replicaCount?"]],
}

cases["a version drops a key"] := {
	"input": given.upgrade(_ignored({"is_dropped": true}), {}),
	"want": [["warning", "no longer reads", "values.yaml"]],
}

cases["a key is for a part that is off"] := {
	"input": given.app(_ignored({"is_known": true}), {}),
	"want": [["warning", "Switch on the part"]],
}

cases["a bundled chart ignores a key"] := {"input": given.bundled(_ignored({}), {}), "want": [["warning", "chart rke2-coredns"]]}

cases["every value counts"] := {"input": given.app({}, {}), "want": []}

_stray := {"objects": [given.item("update", "Deployment", "web", {"unknown": ["spec.replica"]})]}

cases["a value becomes a field that the API drops"] := {"input": given.app(_stray, {}), "want": [["warning", "field spec.replica"]]}

cases["a manifest has such a field"] := {"input": given.manifest(_stray, {}), "want": [["warning", "field spec.replica"]]}

cases["a version of the chart brings such a field"] := {"input": given.upgrade(_stray, {}), "want": []}

cases["Helm 4 refuses the field instead"] := {"input": object.union(given.app(_stray, {}), {"server": {"version": "v2.15.0"}}), "want": []}
