package cattleguard.rules["release-unsupported_test"]

import data.cattleguard.lib.release_fixture as given

_too_new := {"unsupported": [{"product": "Rancher", "wanted": ">= 2.14.0-0", "found": "v2.13.0"}]}

cases["the new version is for a later Rancher"] := {
	"input": given.upgrade(_too_new, {}),
	"want": [["warning", "version 2.0.0 of its chart, which is made for Rancher >= 2.14.0-0 and not for v2.13.0"]],
}

cases["the app keeps its version"] := {"input": given.app(_too_new, {}), "want": []}

cases["the chart that comes along has the same range"] := {
	"input": given.upgrade(object.union(_too_new, {"chart": "web-crd"}), {}),
	"want": [],
}

cases["the new version fits"] := {"input": given.upgrade({}, {}), "want": []}
