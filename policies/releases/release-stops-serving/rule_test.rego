package cattleguard.rules["release-stops-serving_test"]

import data.cattleguard.lib.release_fixture as given

_with(objects) := given.app({"objects": objects}, {})

_ingress := given.item("delete", "Ingress", "web", {"before": {"hosts": ["shop.example"]}})

cases["an ingress goes"] := {"input": _with([_ingress]), "want": [["warning", "stops serving shop.example, through Ingress web"]]}

cases["an ingress without hosts goes"] := {
	"input": _with([given.item("delete", "Ingress", "web", {})]),
	"want": [["warning", "deletes Ingress web"]],
}

cases["an ingress is renamed"] := {
	"input": _with([_ingress, given.item("create", "Ingress", "shop", {"after": {"hosts": ["shop.example"]}})]),
	"want": [],
}

cases["a route takes an ingress's place"] := {"input": _with([_ingress, given.item("create", "HTTPRoute", "web", {})]), "want": []}

_hosts(after) := _with([given.item("update", "Ingress", "web", {"before": {"hosts": ["a.example"]}, "after": {"hosts": after}})])

cases["an ingress loses a host"] := {"input": _hosts(["b.example"]), "want": [["warning", "stops serving a.example"]]}

cases["an ingress gains a host"] := {"input": _hosts(["a.example", "b.example"]), "want": []}

_service(type) := {"objects": [given.item("delete", "Service", "web", {"before": {"type": type}})]}

cases["the values switch a service off"] := {"input": given.app(_service("ClusterIP"), {}), "want": [["warning", "no longer resolves"]]}

cases["a version drops an inner service"] := {"input": given.upgrade(_service("ClusterIP"), {}), "want": []}

cases["a version drops a load balancer"] := {
	"input": given.upgrade(_service("LoadBalancer"), {}),
	"want": [["warning", "its load balancer"]],
}

_retyped(before, after) := _with([given.item("update", "Service", "web", {"before": {"type": before}, "after": {"type": after}})])

cases["a load balancer becomes an inner service"] := {
	"input": _retyped("LoadBalancer", "ClusterIP"),
	"want": [["warning", "removes the load balancer"]],
}

cases["node ports get a load balancer"] := {"input": _retyped("NodePort", "LoadBalancer"), "want": []}

_worker := given.item("delete", "Deployment", "worker", {})

cases["a deployment goes"] := {"input": _with([_worker]), "want": [["warning", "whose pods stop"]]}

cases["a deployment becomes a stateful set"] := {"input": _with([_worker, given.item("create", "StatefulSet", "worker", {})]), "want": []}

cases["two deployments go, and one comes"] := {
	"input": _with([_worker, given.item("delete", "Deployment", "web", {}), given.item("create", "Deployment", "shop", {})]),
	"want": [["warning", "Deployment web", "Deployment worker"]],
}

_backup := given.item("delete", "CronJob", "backup", {})

cases["the values switch a cron job off"] := {"input": _with([_backup]), "want": [["warning", "deletes CronJob backup"]]}

cases["a cron job is renamed"] := {"input": _with([_backup, given.item("create", "CronJob", "copy", {})]), "want": []}

cases["a version drops a cron job"] := {"input": given.upgrade({"objects": [_backup]}, {}), "want": []}

_scaled(replicas) := _with([given.item("update", "Deployment", "web", given.edit("spec.replicas", 3, replicas))])

cases["a deployment is scaled to zero"] := {"input": _scaled(0), "want": [["warning", "to zero"]]}

cases["a deployment is scaled down"] := {"input": _scaled(1), "want": []}

cases["a secret goes that pods name"] := {
	"input": _with([given.item("delete", "Secret", "login", {"needed_by": [{"kind": "Deployment", "namespace": "shop", "name": "web"}]})]),
	"want": [["warning", "new pods of Deployment web cannot start"]],
}

cases["a secret goes that nothing names"] := {"input": _with([given.item("delete", "Secret", "login", {})]), "want": []}
