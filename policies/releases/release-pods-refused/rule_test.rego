package cattleguard.rules["release-pods-refused_test"]

import data.cattleguard.lib.release_fixture as given

_privileged := [{"level": "baseline", "check": "privileged", "from": 0, "until": 999}]

_web(before) := given.item("restart", "Deployment", "web", {"before": {"violations": before}, "after": {"violations": _privileged}})

_labelled(level) := {"pod_security_labels/c-1": {"shop": {"metadata": {"labels": {"pod-security.kubernetes.io/enforce": level}}}}}

_template(exempt) := {
	"pod_security_labels/c-1": {},
	"provisioning_clusters": {"fleet-default/prod": {"status": {"clusterName": "c-1"}, "spec": {
		"kubernetesVersion": "v1.33.5+rke2r1",
		"defaultPodSecurityAdmissionConfigurationTemplateName": "strict",
		"rkeConfig": {},
	}}},
	"admission_templates": {"strict": {"configuration": {"defaults": {"enforce": "restricted"}, "exemptions": {"namespaces": exempt}}}},
}

cases["a pod becomes privileged where the namespace enforces baseline"] := {
	"input": given.app({"objects": [_web([])]}, _labelled("baseline")),
	"want": [["error", "gives Deployment web pods that the level baseline of namespace shop refuses: privileged"]],
}

cases["the cluster's template enforces a level"] := {
	"input": given.app({"objects": [_web([])]}, _template([])),
	"want": [["error", "level restricted"]],
}

cases["the template exempts the namespace"] := {"input": given.app({"objects": [_web([])]}, _template(["shop"])), "want": []}

cases["the namespace allows it"] := {"input": given.app({"objects": [_web([])]}, _labelled("privileged")), "want": []}

cases["pods restart that fail that check already"] := {
	"input": given.app({"objects": [_web(_privileged)]}, _labelled("baseline")),
	"want": [["warning", "restarts Deployment web, whose pods the level baseline of namespace shop refuses already: privileged"]],
}

cases["pods that fail that check already are left running"] := {
	"input": given.app({"objects": [object.union(_web(_privileged), {"action": "update"})]}, _labelled("baseline")),
	"want": [],
}

cases["privileged pods restart where they are allowed"] := {
	"input": given.app({"objects": [_web(_privileged)]}, _labelled("privileged")),
	"want": [],
}

cases["the namespace's name is hidden, so its labels are not known"] := {
	"input": given.app({"objects": [object.union(_web([]), {"namespace": "(sensitive:1)"})]}, _template([])),
	"want": [],
}

cases["a hook's pod is refused"] := {
	"input": given.app({"objects": [given.item("hook", "Job", "migrate", {"after": {"violations": _privileged}})]}, _labelled("baseline")),
	"want": [["error", "Job migrate"]],
}

cases["the release opens its own namespace"] := {
	"input": given.app(
		{"objects": [_web([]), given.item("update", "Namespace", "shop", {"after": {"enforces": "privileged"}})]},
		_labelled("baseline"),
	),
	"want": [],
}

cases["a manifest's pod is refused"] := {
	"input": given.manifest({"objects": [_web([])]}, _labelled("baseline")),
	"want": [["error", "Deployment shop/web"]],
}

_when_levels_are(status, before) := object.union(given.app({"objects": [_web(before)]}, {}), {"live": lists}) if {
	lists := {"pod_security_labels/c-1": {"status": status, "reason": "it was not read", "items": {}}}
}

cases["the server fails while a pod becomes privileged"] := {
	"input": _when_levels_are("server-error", []),
	"want": [],
	"unverified": "server-error",
}

cases["the server fails while a pod only restarts"] := {"input": _when_levels_are("server-error", _privileged), "want": []}
