package cattleguard.rules["release-loses-data_test"]

import data.cattleguard.lib.release_fixture as given

_claim := given.item("delete", "PersistentVolumeClaim", "uploads", {"before": {"size": "5Gi"}})

_bound(policy) := {
	"claims/c-1": {"shop/uploads": {"spec": {"volumeName": "pv-1"}, "status": {"capacity": {"storage": "8Gi"}}}},
	"volumes/c-1": {"pv-1": {"spec": {"persistentVolumeReclaimPolicy": policy}}},
}

_with(objects) := given.app({"objects": objects}, {})

cases["a claim goes with its data"] := {
	"input": given.app({"objects": [_claim]}, _bound("Delete")),
	"want": [["error", "Upgrading app shop/web in cluster prod deletes volume claim uploads (8Gi), and its data with it."]],
}

cases["a claim goes, and its volume is retained"] := {
	"input": given.app({"objects": [_claim]}, _bound("Retain")),
	"want": [["error", "its data is kept, in a released volume"]],
}

cases["a claim that the cluster does not show has the chart's size"] := {"input": _with([_claim]), "want": [["error", "uploads (5Gi)"]]}

cases["a size from marked values is not printed"] := {
	"input": given.app({"objects": [_claim], "is_marked": true}, {}),
	"want": [["error", "volume claim uploads, and its data"]],
}

cases["a claim is kept"] := {"input": _with([object.union(_claim, {"action": "keep"})]), "want": []}

cases["a config map goes"] := {"input": _with([given.item("delete", "ConfigMap", "settings", {"before": {}})]), "want": []}

cases["a definition and a namespace go in one finding"] := {
	"input": _with([
		given.item("delete", "CustomResourceDefinition", "carts.shop.example", {"before": {}}),
		given.item("delete", "Namespace", "jobs", {"before": {}}),
	]),
	"want": [["error", "every object of that kind", "namespace jobs with all that is in it"]],
}

cases["a definition goes, and may be marked to be kept"] := {
	"input": _with([given.item("delete", "CustomResourceDefinition", "carts.shop.example", {})]),
	"want": [["warning", "unless it is marked to be kept"]],
}

_database(policy) := {"claims": {"data": "20Gi"}, "replicas": 3, "deletes_claims": policy}

cases["a stateful set goes, and leaves its claims"] := {
	"input": _with([given.item("delete", "StatefulSet", "db", {"before": _database([])})]),
	"want": [["error", "volume claim data-db-* (20Gi each) is kept"]],
}

cases["a stateful set goes with its claims"] := {
	"input": _with([given.item("delete", "StatefulSet", "db", {"before": _database(["deleted"])})]),
	"want": [["error", "and with it the data in volume claim data-db-*"]],
}

_shrunk(policy) := given.item(
	"update",
	"StatefulSet",
	"db",
	{"before": _database(policy), "after": object.union(_database(policy), {"replicas": 1})},
)

cases["a stateful set shrinks and deletes claims"] := {
	"input": _with([_shrunk(["scaled"])]),
	"want": [["error", "shrinks stateful set db"]],
}

cases["a stateful set goes back to the default of one replica"] := {
	"input": _with([json.remove(_shrunk(["scaled"]), ["after/replicas"])]),
	"want": [["error", "shrinks stateful set db"]],
}

cases["a stateful set shrinks and keeps its claims"] := {"input": _with([_shrunk(["deleted"])]), "want": []}

_unmounting := given.item("restart", "Deployment", "web", {"before": {"mounts": ["uploads"]}, "after": {}})

cases["a workload stops mounting a claim that stays"] := {
	"input": _with([_unmounting]),
	"want": [["warning", "without volume claim uploads"]],
}

_renamed(mounts) := _with([
	object.union(_unmounting, {"action": "delete"}),
	given.item("create", "Deployment", "shop", {"after": {"mounts": mounts}}),
])

cases["a workload comes back under another name, with another claim"] := {
	"input": _renamed(["shop-uploads"]),
	"want": [["warning", "without volume claim uploads"]],
}

cases["a workload comes back under another name, with its claim"] := {"input": _renamed(["uploads"]), "want": []}

cases["a claim that goes is told once"] := {"input": _with([_unmounting, _claim]), "want": [["error", "deletes volume claim uploads"]]}

cases["a namespace leaves the manifest"] := {
	"input": given.manifest({"objects": [given.item("delete", "Namespace", "jobs", {"before": {}})]}, {}),
	"want": [["error", "Applying the additional manifest in cluster prod deletes namespace jobs", "Leave the object in the manifest."]],
}

_failure := {"is_read": false, "failure": {"code": "server-error", "reason": "Rancher answered 500"}}

cases["Rancher fails to hand over an app's chart"] := {"input": given.app(_failure, {}), "want": [], "unverified": "server-error"}

cases["a bundled chart is optional"] := {"input": given.bundled(_failure, {}), "want": []}
