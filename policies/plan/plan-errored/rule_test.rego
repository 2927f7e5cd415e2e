package cattleguard.rules["plan-errored_test"]

import data.cattleguard.lib.fixture

_errored(version, state, lookups) := fixture.with_facts(
	fixture.plan([], lookups),
	{"errored": true, "provider_version": version, "state": state},
)

_old_cluster := {"address": "rancher2_cluster.prod", "type": "rancher2_cluster", "values": {
	"id": "c-1", "name": "prod",
	"rke_config": [{"services": [{"kube_api": [{"admission_configuration": null}]}]}],
}}

_api := {"admissionConfiguration": {"plugins": [{"name": "PodSecurity"}]}}

_plugins := {"clusters": {"c-1": {"rancherKubernetesEngineConfig": {"services": {"kubeApi": _api}}}}}

_rotation := {
	"address": "rancher2_cluster_template.base", "type": "rancher2_cluster_template",
	"values": {"template_revisions": [{"name": "a"}, {"name": "b"}]},
	"config": {"template_revisions": [{"name": "b"}, {"name": "c"}]},
}

cases["an old provider meets admission plugins"] := {
	"input": _errored("3.0.1", [_old_cluster], _plugins),
	"want": [["error", "the plan failed: provider 3.0.1 cannot read admission plugins", "cluster prod", "3.1.0"]],
}

cases["the version is told from the shape"] := {
	"input": _errored("", [_old_cluster], _plugins),
	"want": [["error", "cluster prod", "3.1.0"]],
}

cases["1.24.2 can read plugins"] := {
	"input": _errored("1.24.2", [_old_cluster], _plugins),
	"want": [["error", "the plan failed, and cannot be applied", "cannot be applied"]],
}

cases["offline the old provider is only a hint"] := {
	"input": _errored("3.0.1", [_old_cluster], {}),
	"want": [["error", "If the error names"]],
}

cases["revisions are rotated"] := {
	"input": _errored("7.9.0", [_rotation], {}),
	"want": [["error", "the plan failed, probably as a revision is dropped and another added", "two applies"]],
}

cases["a plan that worked"] := {
	"input": fixture.plan([], {}),
	"want": [],
}
