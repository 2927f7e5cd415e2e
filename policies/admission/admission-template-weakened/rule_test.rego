package cattleguard.rules["admission-template-weakened_test"]

import data.cattleguard.lib.fixture

_user := {"metadata": {"name": "prod"}, "spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": "team"}}

_edit(edits) := fixture.update(
	"rancher2_pod_security_admission_configuration_template.team",
	{"id": "team", "name": "team", "defaults": [{"enforce": "baseline"}]},
	edits,
)

_live(clusters) := {
	"admission_templates": {"team": {"configuration": {"defaults": {"enforce": "baseline"}}}},
	"provisioning_clusters": clusters, "clusters": {}, "revisions": {},
}

_used := _live({"fleet-default/prod": _user})

cases["enforcement falls"] := {
	"input": fixture.plan([_edit({"defaults": [{"enforce": "privileged"}]})], _used),
	"want": [["error", "cluster prod", "enforce = \"baseline\""]],
}

cases["a runtime class is exempted"] := {
	"input": fixture.plan([_edit({"exemptions": [{"runtime_classes": ["kata"]}]})], _used),
	"want": [["warning", "kata"]],
}

cases["an older standard is pinned"] := {
	"input": fixture.plan([_edit({"defaults": [{"enforce": "baseline", "enforce_version": "v1.24"}]})], _used),
	"want": [["warning", ": Pod Security goes back to the standard of v1.24"]],
}

cases["nothing uses it"] := {
	"input": fixture.plan([_edit({"defaults": [{"enforce": "privileged"}]})], _live({})),
	"want": [["note", "nothing uses", "weakens no cluster"]],
}

cases["enforcement rises"] := {
	"input": fixture.plan([_edit({"defaults": [{"enforce": "restricted"}]})], {}),
	"want": [],
}

cases["the level is unknown"] := {
	"input": fixture.plan([_edit({"defaults": [{"enforce": "(unknown)"}]})], _used),
	"want": [],
	"unverified": "unknown",
}
