package cattleguard.rules["admission-template-in-use_test"]

import data.cattleguard.lib.fixture

_user := {"metadata": {"name": "prod"}, "spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": "team"}}

_delete(name) := fixture.delete("rancher2_pod_security_admission_configuration_template.this", {"id": name, "name": name})

_live(lookup, items) := {"admission_templates": {"team": {}, "rancher-restricted": {}}, lookup: items}

cases["a cluster names it"] := {
	"input": fixture.plan([_delete("team")], _live("provisioning_clusters", {"fleet-default/prod": _user})),
	"want": [["error", "cluster prod", "400", " is in use"]],
}

cases["an RKE1 cluster names it"] := {
	"input": fixture.plan(
		[_delete("team")],
		_live("clusters", {"c-1": object.union(_user.spec, {"name": "old"})}),
	),
	"want": [["error", "cluster old"]],
}

cases["a revision names it"] := {
	"input": fixture.plan(
		[_delete("team")],
		_live("revisions", {"ctr-1": {"name": "v7", "clusterConfig": _user.spec}}),
	),
	"want": [["error", "Breaks revision v7", "revision v7 will lack template"]],
}

cases["it is built in"] := {
	"input": fixture.plan([_delete("rancher-restricted")], _live("clusters", {})),
	"want": [["error", "403", " is built in"]],
}

cases["nothing names it"] := {
	"input": fixture.plan([_delete("team")], _live("clusters", {})),
	"want": [],
}
