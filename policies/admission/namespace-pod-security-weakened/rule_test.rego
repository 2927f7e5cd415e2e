package cattleguard.rules["namespace-pod-security-weakened_test"]

import data.cattleguard.lib.fixture

_relabel(before, after) := fixture.update(
	"rancher2_namespace.api",
	{"id": "api", "name": "api", "project_id": "c-m-1:p-1", "labels": before},
	{"labels": after},
)

_enforce(level) := {"pod-security.kubernetes.io/enforce": level}

_drop(level) := json.remove(_relabel(_enforce(level), _enforce("")), [["after", "labels", "pod-security.kubernetes.io/enforce"]])

_cluster_at(level) := {
	"admission_templates": {"team": {"configuration": {"defaults": {"enforce": level}}}},
	"provisioning_clusters": {"fleet-default/prod": {
		"status": {"clusterName": "c-m-1"},
		"spec": {"rkeConfig": {}, "defaultPodSecurityAdmissionConfigurationTemplateName": "team"},
	}},
}

_warn(level) := {"pod-security.kubernetes.io/warn": level}

cases["the label is dropped"] := {
	"input": fixture.plan([_drop("restricted")], {}),
	"want": [["error", "\"pod-security.kubernetes.io/enforce\" = \"restricted\""]],
}

cases["the cluster enforces as much"] := {
	"input": fixture.plan([_drop("baseline")], _cluster_at("restricted")),
	"want": [["note", "keeps its Pod Security level"]],
}

cases["a new label undercuts the cluster"] := {
	"input": fixture.plan([_relabel({}, _enforce("privileged"))], _cluster_at("restricted")),
	"want": [["error", "from restricted to privileged", ": Pod Security falls from restricted to privileged"]],
}

cases["a new label is stricter than the cluster"] := {
	"input": fixture.plan([_relabel({}, _enforce("baseline"))], _cluster_at("privileged")),
	"want": [],
}

cases["the warn level falls"] := {
	"input": fixture.plan([_relabel(_warn("restricted"), _warn("baseline"))], {}),
	"want": [["warning", "warn level"]],
}

cases["the level rises"] := {
	"input": fixture.plan([_relabel(_enforce("baseline"), _enforce("restricted"))], {}),
	"want": [],
}

cases["the labels are unknown"] := {
	"input": fixture.plan([_relabel(_enforce("baseline"), "(unknown)")], {}),
	"want": [],
	"unverified": "unknown",
}
