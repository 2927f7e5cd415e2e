package cattleguard.rules["version-not-offered_test"]

import data.cattleguard.lib.fixture

_live := {
	"releases/rke2": {"v1.32.2+rke2r1": {}, "v1.32.10+rke2r1": {}, "v1.33.5+rke2r1": {}},
	"releases/k3s": {"v1.33.5+k3s1": {}},
}

_prod := {"id": "fleet-default/prod", "name": "prod", "kubernetes_version": "v1.31.0+rke2r1"}

_edit(edits) := fixture.plan([fixture.update("rancher2_cluster_v2.a", _prod, edits)], _live)

_to(version) := _edit({"kubernetes_version": version})

cases["the patch is not listed"] := {
	"input": _to("v1.32.99+rke2r1"),
	"want": [["warning", "minor version is v1.32.10+rke2r1", "may stall: Rancher does not offer"]],
}

cases["the minor is not listed"] := {
	"input": _to("v1.40.0+k3s1"),
	"want": [["warning", "v1.33.5+k3s1"]],
}

cases["the suffix is missing"] := {
	"input": _to("v1.33.5"),
	"want": [["error", "lacks a suffix", "stalls: version", "v1.33.5+rke2r1"]],
}

cases["the version is listed"] := {
	"input": _to("v1.33.5+rke2r1"),
	"want": [],
}

cases["the version is not known yet"] := {
	"input": _to("(unknown)"),
	"want": [],
}

cases["an unlisted version stays"] := {
	"input": _edit({"labels": {"a": "b"}}),
	"want": [],
}
