package cattleguard.rules["release-refused_test"]

import data.cattleguard.lib.release_fixture as given

_with(objects) := given.app({"objects": objects}, {})

_refusal(cause, place, details) := {"refusal": {"cause": cause, "place": place, "details": details}}

_edited(kind, path, before, after) := given.item(
	"update",
	kind,
	"web",
	object.union({"before": {}, "after": {}}, given.edit(path, before, after)),
)

cases["the chart needs a later Kubernetes"] := {
	"input": given.upgrade(_refusal("kube-version", ">=1.35.0", []), {}),
	"want": [["error", "will fail: version 2.0.0 of the chart needs Kubernetes >=1.35.0, and the cluster runs v1.33.5+rke2r1"]],
}

cases["the values fail the schema"] := {
	"input": given.app(_refusal("schema", "", ["replicas: got string, want integer"]), {}),
	"want": [["error", "schema refuses replicas: got string"]],
}

cases["a bundled chart's template fails"] := {
	"input": given.bundled(_refusal("template", "dns/templates/a.yaml:3", ["servers is required"]), {}),
	"want": [["error", "chart rke2-coredns", "after the apply", "at dns/templates/a.yaml:3: servers is required."]],
}

cases["the installed release has an API that is gone"] := {
	"input": given.upgrade({"stranded": [{"kind": "PodSecurityPolicy", "namespace": "", "name": "web", "api_version": "policy/v1beta1"}]}, {}),
	"want": [["error", "PodSecurityPolicy web is in policy/v1beta1"]],
}

cases["the cluster lacks a kind"] := {
	"input": _with([given.item("create", "ServiceMonitor", "web", {"is_unserved": true, "api_version": "monitoring.coreos.com/v1"})]),
	"want": [["error", "does not serve ServiceMonitor in monitoring.coreos.com/v1"]],
}

cases["objects exist already"] := {
	"input": _with([given.item("create", "Service", "a", {"owner": "nobody"}), given.item("create", "Service", "b", {"owner": "shop/old"})]),
	"want": [["error", "belongs to no Helm release", "belongs to the release shop/old"]],
}

_invalid := given.item("create", "Service", "web", {"faults": [{"path": "spec.ports.port", "why": "must be from 1 to 65535"}]})

cases["a value is not valid"] := {"input": _with([_invalid]), "want": [["error", "in Service web, spec.ports.port must be"]]}

cases["the apply of a manifest succeeds all the same"] := {
	"input": given.manifest({"objects": [_invalid]}, {}),
	"want": [["warning", "after the apply"]],
}

_stray := _with([given.item("update", "Deployment", "web", {"unknown": ["spec.replica"]})])

cases["Helm 3 lets an unknown field pass"] := {"input": _stray, "want": []}

cases["Helm 4 refuses an unknown field"] := {
	"input": object.union(_stray, {"server": {"version": "v2.15.0"}}),
	"want": [["error", "field spec.replica"]],
}

cases[name] := {"input": _with([_edited(kind, path, before, after)]), "want": [["error", "cannot change"]]} if {
	some [kind, path, before, after] in [
		["Deployment", "spec.selector", 1, 2],
		["StatefulSet", "spec.volumeClaimTemplates", 1, 2],
		["Job", "spec.template", 1, 2],
		["Job", "spec.completions", 1, 2],
		["Service", "spec.clusterIP", null, "None"],
		["Service", "spec.clusterIP", "10.43.0.5", "10.43.0.6"],
		["Secret", "type", null, "kubernetes.io/tls"],
		["RoleBinding", "roleRef.name", "view", "edit"],
		["PersistentVolume", "spec.nfs.path", 1, 2],
		["PersistentVolumeClaim", "spec.storageClassName", "slow", "fast"],
	]
	name := concat(" ", [kind, path, "cannot become", json.marshal(after)])
}

cases[name] := {"input": _with([_edited(kind, path, before, after)]), "want": []} if {
	some [kind, path, before, after] in [
		["Deployment", "spec.template", 1, 2],
		["StatefulSet", "spec.replicas", 1, 2],
		["Service", "spec.selector", 1, 2],
		["Service", "spec.clusterIP", "None", null],
		["Secret", "type", null, "Opaque"],
		["ConfigMap", "data", 1, 2],
	]
	name := concat(" ", [kind, path, "can become", json.marshal(after)])
}

cases["an immutable config map's data changes"] := {
	"input": _with([object.union(_edited("ConfigMap", "data", 1, 2), {"before": {"is_immutable": true}})]),
	"want": [["error", "data of ConfigMap web cannot change"]],
}

cases["a job that deletes itself changes"] := {
	"input": _with([object.union(_edited("Job", "spec.template", 1, 2), {"before": {"expires": true}})]),
	"want": [],
}

cases["a manifest's deployment is made anew"] := {
	"input": given.manifest({"objects": [_edited("Deployment", "spec.selector", 1, 2)]}, {}),
	"want": [],
}

_versions(after) := _with([given.item("update", "CustomResourceDefinition", "carts", sides)]) if {
	sides := {"before": {"stored_as": "v1"}, "after": {"versions": after}}
}

cases["a definition drops its stored version"] := {"input": _versions(["v2"]), "want": [["error", "drops its version v1"]]}

cases["a definition gains a version"] := {"input": _versions(["v1", "v2"]), "want": []}

_claim(path, before, after, volume, expands) := given.app({"objects": [_edited("PersistentVolumeClaim", path, before, after)]}, {
	"claims/c-1": {"shop/web": {"spec": {"volumeName": volume, "storageClassName": "slow", "resources": {"requests": {"storage": "5Gi"}}}}},
	"storage_classes/c-1": {"slow": {"allowVolumeExpansion": expands}},
})

_size := "spec.resources.requests.storage"

cases["a claim shrinks"] := {"input": _claim(_size, "5Gi", "500Mi", "pv-1", true), "want": [["error", "cannot shrink"]]}

cases["a claim grows"] := {"input": _claim(_size, "5Gi", "1Ti", "pv-1", true), "want": []}

cases["a claim grows in a class that does not allow it"] := {
	"input": _claim(_size, "5Gi", "1Ti", "pv-1", false),
	"want": [["error", "storage class slow"]],
}

cases["a claim grows that is not bound"] := {"input": _claim(_size, "5Gi", "1Ti", "", true), "want": [["error", "not bound"]]}

cases["a claim grows that has no class"] := {
	"input": json.remove(_claim(_size, "5Gi", "1Ti", "pv-1", true), [["live", "claims/c-1", "items", "shop/web", "spec", "storageClassName"]]),
	"want": [["error", "it has no storage class"]],
}

cases["a claim was grown by hand to that size"] := {"input": _claim(_size, "1Gi", "5Gi", "pv-1", false), "want": []}

cases["a claim's default class is written out"] := {"input": _claim("spec.storageClassName", null, "slow", "pv-1", true), "want": []}

cases["a claim gets another class than the default"] := {
	"input": _claim("spec.storageClassName", null, "fast", "pv-1", true),
	"want": [["error", "cannot change"]],
}

cases["a service gets a first address"] := {
	"input": _with([_edited("Service", "spec.clusterIP", null, "10.43.0.5")]),
	"want": [["warning", "unless the clusterIP"]],
}

_node_port(port) := _with([given.item("create", "Service", "web", {"after": {"type": "NodePort", "node_ports": [port]}})])

cases["a node port is unusual"] := {"input": _node_port(8080), "want": [["warning", "30000 to 32767"]]}

cases["a node port is usual"] := {"input": _node_port(30080), "want": []}

_inner(before) := _with([given.item("update", "Service", "web", {"before": before, "after": {"node_ports": [30080]}})])

cases["an inner service gets a node port"] := {"input": _inner({}), "want": [["error", "may be set only with the type NodePort"]]}

cases["a service becomes an inner one, and still names its node port"] := {
	"input": _inner({"type": "NodePort", "node_ports": [30080]}),
	"want": [],
}

_balanced(path, before, after) := _with([object.union(_edited("Service", path, before, after), {"after": {"type": "LoadBalancer"}})])

cases["a headless service gets a load balancer"] := {
	"input": _balanced("spec.clusterIP", "None", null),
	"want": [["error", "cannot change"]],
}

cases["a load balancer gets another class"] := {"input": _balanced("spec.loadBalancerClass", 1, 2), "want": [["error", "cannot change"]]}

cases["a new load balancer gets a class"] := {"input": _balanced("spec.loadBalancerClass", null, 2), "want": []}

_elsewhere := given.item("create", "ConfigMap", "boards", {"namespace": "dashboards"})

cases["an object's namespace does not exist"] := {
	"input": given.app({"objects": [_elsewhere]}, {"namespaces/c-1": {"shop": {}}}),
	"want": [["error", "namespace dashboards, which does not exist"]],
}

cases["an object's namespace exists"] := {"input": given.app({"objects": [_elsewhere]}, {"namespaces/c-1": {"dashboards": {}}}), "want": []}

cases["the release makes an object's namespace"] := {
	"input": given.app({"objects": [_elsewhere, given.item("create", "Namespace", "dashboards", {"namespace": ""})]}, {"namespaces/c-1": {}}),
	"want": [],
}

_recreated := _with([_edited("Deployment", "spec.strategy.type", null, "Recreate")])

cases["Helm 3 switches a strategy"] := {"input": _recreated, "want": []}

cases["Helm 4 cannot leave the default strategy"] := {
	"input": object.union(_recreated, {"server": {"version": "v2.15.0"}}),
	"want": [["error", "which the strategy Recreate forbids"]],
}
