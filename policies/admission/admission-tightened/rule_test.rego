package cattleguard.rules["admission-tightened_test"]

import data.cattleguard.lib.fixture

_name := "default_pod_security_admission_configuration_template_name"

_enforce := "pod-security.kubernetes.io/enforce"

_violation(level, check, from) := {"level": level, "check": check, "from": from, "until": 999}

_verdict(violations, workloads) := object.union({"violations": violations, "runtimeClass": "", "idle": false, "hostPaths": []}, workloads)

_one(kind, namespace, name, image) := {"kind": kind, "workloads": {namespace: {name: [image]}}}

_privileged(workloads) := _verdict([_violation("baseline", "privileged", 0)], workloads)

_as_root(workloads) := _verdict([_violation("restricted", "runAsNonRoot", 0)], workloads)

_web := _one("Deployment", "shop", "web", "nginx")

_longhorn := _one("DaemonSet", "longhorn-system", "longhorn-manager", "mirrored-longhornio-longhorn-manager")

_usual := {"1": _as_root(_web), "2": _privileged(_longhorn)}

_templates := {
	"team": {"configuration": {"defaults": {"enforce": "baseline"}, "exemptions": {"namespaces": ["longhorn-system"]}}},
	"strict": {"configuration": {"defaults": {"enforce": "restricted"}, "exemptions": {"namespaces": ["longhorn-system"]}}},
	"bare": {"configuration": {"defaults": {"enforce": "restricted"}}},
}

_live_cluster(name, template) := {
	"metadata": {"name": name, "namespace": "fleet-default"},
	"status": {"clusterName": $"c-{name}"},
	"spec": {"kubernetesVersion": "v1.34.1+rke2r1", "defaultPodSecurityAdmissionConfigurationTemplateName": template, "rkeConfig": {}},
}

# _server has one cluster, prod.
_server(template, verdicts) := {
	"admission_templates": _templates,
	"clusters": {"c-prod": {"name": "prod"}},
	"provisioning_clusters": {"fleet-default/prod": _live_cluster("prod", template)},
	"pod_security/c-prod": verdicts,
	"pod_security_labels/c-prod": {},
}

_cluster_values(template) := {
	"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-prod", "kubernetes_version": "v1.34.1+rke2r1",
	_name: template, "rke_config": [{}],
}

_cluster(template, edits) := fixture.update("rancher2_cluster_v2.prod", _cluster_values(template), edits)

_template(id, edits) := fixture.update(
	"rancher2_pod_security_admission_configuration_template.this",
	{"id": id, "name": id, "defaults": [_templates[id].configuration.defaults], "exemptions": [{"namespaces": ["longhorn-system"]}]},
	edits,
)

_restricted := {"defaults": [{"enforce": "restricted"}]}

_no_exemption := {"exemptions": [{"namespaces": []}]}

# _edit changes the template team, which prod uses.
_edit(edits, others, lookups) := fixture.plan(
	array.concat([_template("team", edits), fixture.keep("rancher2_cluster_v2.prod", _cluster_values("team"))], others),
	lookups,
)

_team_has(settings, verdicts) := object.union(_server("team", verdicts), {"admission_templates": {"team": {"configuration": settings}}})

_relabel(name, before, after) := json.patch(
	fixture.update($"rancher2_namespace.{name}", {"id": name, "name": name, "project_id": "c-prod:p-1", "labels": before}, {"labels": after}),
	[{"op": "replace", "path": "/after/labels", "value": after}],
)

_imported(verdicts) := object.remove(_server("", verdicts), ["provisioning_clusters"])

_config(document) := {"rke_config": [{"machine_global_config": document}]}

cases["a level rises and storage loses its exemption"] := {
	"input": _edit(object.union(_restricted, _no_exemption), [], _server("team", _usual)),
	"want": [[
		"error", "2 workloads in cluster prod", "raises the level to restricted and namespace longhorn-system is no longer exempt",
		"In longhorn-system (storage), DaemonSet longhorn-manager fails: privileged", "In shop, Deployment web fails: runAsNonRoot != true",
		"Exempt namespace longhorn-system in template team",
	]],
}

cases["only an ordinary workload is hit"] := {
	"input": _edit(_restricted, [], _server("team", _usual)),
	"want": [["warning", "1 workload", "Deployment web", "defaults.enforce"]],
}

cases["nothing is hit"] := {
	"input": _edit(_restricted, [], _server("team", {"2": _privileged(_longhorn)})),
	"want": [["note", "in cluster prod is still admitted"]],
}

cases["the template's cluster is in no plan"] := {
	"input": fixture.plan([_template("team", _restricted)], _server("team", _usual)),
	"want": [["warning", "in cluster prod"]],
}

cases["an imported cluster is judged by its own version"] := {
	"input": fixture.plan(
		[_relabel("shop", {}, {_enforce: "baseline"})],
		object.union(_imported(_probing), {"clusters": {"c-prod": {"version": {"gitVersion": "v1.33.5-eks-1"}}}}),
	),
	"want": [["note"]],
}

cases["no cluster uses the template"] := {
	"input": fixture.plan([_template("team", _restricted)], _server("strict", _usual)),
	"want": [["note", "no cluster uses template team"]],
}

cases["a workload that is refused today is not this change's"] := {
	"input": _edit(_restricted, [], _server("team", {"1": _privileged(_web)})),
	"want": [["note"]],
}

_labelled := {"pod_security_labels/c-prod": {"shop": {"metadata": {"labels": {_enforce: "baseline"}}}}}

cases["a label keeps a namespace's level"] := {
	"input": _edit(_restricted, [], object.union(_server("team", _usual), _labelled)),
	"want": [["note"]],
}

cases["the same plan labels the namespace"] := {
	"input": _edit(_restricted, [_relabel("shop", {}, {_enforce: "privileged"})], _server("team", _usual)),
	"want": [["note"]],
}

_shop := {"id": "shop", "project_id": "c-prod:p-1"}

cases["the same plan deletes the namespace"] := {
	"input": _edit(_restricted, [fixture.delete("rancher2_namespace.shop", _shop)], _server("team", _usual)),
	"want": [["note"]],
}

cases["an exemption is added"] := {
	"input": _edit({"exemptions": [{"namespaces": ["longhorn-system", "shop"]}]}, [], _server("team", _usual)),
	"want": [],
}

cases["an exemption is not known until apply"] := {
	"input": _edit({"exemptions": [{"namespaces": ["(unknown)"]}]}, [], _server("team", _usual)),
	"want": [],
	"unverified": "unknown",
}

_probing := {"1": _verdict([_violation("baseline", "hostProbesAndHostLifecycle", 34)], _web)}

_pinned(version) := {"defaults": {"enforce": "baseline", "enforce-version": version}}

_pin(version) := {"defaults": [{"enforce": "baseline", "enforce_version": version}]}

cases["the pinned version moves"] := {
	"input": _edit(_pin("latest"), [], _team_has(_pinned("v1.30"), _probing)),
	"want": [["warning", "becomes latest", "probe or lifecycle host"]],
}

cases["the pinned version stays below the new check"] := {
	"input": _edit(_pin("v1.33"), [], _team_has(_pinned("v1.30"), _probing)),
	"want": [["note", "becomes v1.33"]],
}

_sandboxed := {"1": object.union(_as_root(_web), {"runtimeClass": "kata"})}

_exempting(list, name) := {"exemptions": [{"namespaces": ["longhorn-system"], list: [name]}]}

cases["a runtime class is exempt"] := {
	"input": _edit(object.union(_restricted, _exempting("runtime_classes", "kata")), [], _server("team", _sandboxed)),
	"want": [["note"]],
}

_replica_sets := "system:serviceaccount:kube-system:replicaset-controller"

cases["the controller's user is exempt"] := {
	"input": _edit(object.union(_restricted, _exempting("usernames", _replica_sets)), [], _server("team", _usual)),
	"want": [["note"]],
}

cases["the controller's user loses its exemption"] := {
	"input": _edit(_exempting("usernames", "other"), [], _team_has({"exemptions": {"usernames": [_replica_sets]}}, {"1": _privileged(_web)})),
	"want": [["warning", "replicaset-controller is no longer exempt"]],
}

cases["a user who may have made a pod loses its exemption"] := {
	"input": _edit(_exempting("usernames", "other"), [], _team_has(
		{"exemptions": {"usernames": ["ci"]}},
		{"1": _privileged(_one("Pod", "build", "runner", "runner"))},
	)),
	"want": [],
	"unverified": "unreadable",
}

cases["a cluster chooses a stricter template"] := {
	"input": fixture.plan([_cluster("team", {_name: "bare"})], _server("team", _usual)),
	"want": [["error", "rancher2_cluster_v2.prod", _name, "template bare raises the level", "That breaks storage."]],
}

cases["a cluster moves to a template that loses an exemption"] := {
	"input": fixture.plan([_cluster("team", {_name: "strict"}), _template("strict", _no_exemption)], _server("team", _usual)),
	"want": [["error", "template.this", "2 workloads", "to restricted", "no longer exempt"]],
}

cases["a cluster chooses a looser template"] := {
	"input": fixture.plan([_cluster("strict", {_name: "team"})], _server("strict", _usual)),
	"want": [],
}

cases["a cluster's own admission file outranks the template"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster_v2.prod", object.union(_cluster_values("team"), own), {_name: "bare"})],
		object.remove(_server("team", _usual), ["provisioning_clusters"]),
	),
	"want": [],
} if {
	own := _config("kube-apiserver-arg: [admission-control-config-file=/etc/own.yaml]")
}

_agent := {"1": _as_root(_one("Deployment", "cattle-system", "cattle-cluster-agent", "rancher-agent"))}

cases["the CIS profile does not exempt Rancher's agent"] := {
	"input": fixture.plan([_cluster("", _config("profile: cis"))], _server("", _agent)),
	"want": [["error", "the CIS profile raises", "Rancher's agents", "in a template that the cluster names"]],
}

cases["a template outranks the CIS profile"] := {
	"input": fixture.plan([_cluster("team", _config("profile: cis"))], _server("team", _agent)),
	"want": [],
}

cases["the plugin is switched on"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster_v2.prod", object.union(_cluster_values("strict"), off), _config("kube-apiserver-arg: [v=2]"))],
		object.remove(_server("strict", _usual), ["provisioning_clusters"]),
	),
	"want": [["warning", "switched on"]],
} if {
	off := _config("kube-apiserver-arg: [v=2, disable-admission-plugins=PodSecurity]")
}

_inline(level) := {"rke_config": [{"services": [{"kube_api": [{"admission_configuration": [{"plugins": [{
	"name": "PodSecurity",
	"configuration": yaml.marshal({"defaults": {"enforce": level}}),
}]}]}]}]}]}

_by_path := {"1": _privileged(object.union(_one("DaemonSet", "net", "node", "node"), {"hostPaths": ["/opt/cni/bin"]}))}

cases["an RKE1 cluster's own configuration rises"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster.old", object.union({"id": "c-1", "name": "old"}, _inline("privileged")), _inline("baseline"))],
		{"pod_security/c-1": _by_path},
	),
	"want": [["error", "the network plugin"]],
}

_revision(template) := {"clusterConfig": {"defaultPodSecurityAdmissionConfigurationTemplateName": template}}

cases["an RKE1 cluster moves to a stricter revision"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_cluster.old", {"id": "c-1", "name": "old", id: "a"}, {id: "b"})],
		{"pod_security/c-1": _usual, "admission_templates": _templates, "revisions": {"a": _revision("team"), "b": _revision("strict")}},
	),
	"want": [["warning", id]],
} if {
	id := "cluster_template_revision_id"
}

cases["a namespace gets a label"] := {
	"input": fixture.plan([_relabel("shop", {}, {_enforce: "restricted"})], _imported(_usual)),
	"want": [["warning", "the level of namespace shop rises to restricted", "1 workload"]],
}

cases["a namespace that is exempt gets a label"] := {
	"input": fixture.plan([_relabel("longhorn-system", {}, {_enforce: "restricted"})], _server("team", _usual)),
	"want": [],
}

cases["a namespace goes back to its cluster's level"] := {
	"input": fixture.plan([_relabel("shop", {_enforce: "privileged"}, {"team": "a"})], _server("strict", _usual)),
	"want": [["warning", "Deployment web"]],
}

cases["a namespace goes back to a level that Rancher does not know"] := {
	"input": fixture.plan([_relabel("shop", {_enforce: "privileged"}, {"team": "a"})], _imported(_usual)),
	"want": [],
	"unverified": "unreadable",
}

cases["an image that only ends like an agent's is not vital"] := {
	"input": fixture.plan(
		[_relabel("logs", {}, {_enforce: "baseline"})],
		_imported({"1": _privileged(_one("DaemonSet", "logs", "shipper", "elastic-fleet-agent"))}),
	),
	"want": [["warning", "DaemonSet shipper"]],
}

cases["a static pod is not vital, since it still runs"] := {
	"input": fixture.plan(
		[_relabel("system", {}, {_enforce: "baseline"})],
		_imported({"1": _privileged(_one("StaticPod", "system", "kube-proxy", "kube-proxy"))}),
	),
	"want": [["warning", "static pod kube-proxy (which still runs"]],
}

cases["offline"] := {"input": _edit(_restricted, [], {}), "want": [], "unverified": "offline"}
