package cattleguard.rules["release-drops-safeguard_test"]

import data.cattleguard.lib.release_fixture as given

_with(objects) := given.app({"objects": objects}, {})

_edited(kind, before, after) := _with([given.item("update", kind, "web", {"before": before, "after": after})])

_policy := given.item("delete", "NetworkPolicy", "web", {})

cases["a network policy goes"] := {"input": _with([_policy]), "want": [["warning", "deletes NetworkPolicy web"]]}

cases["a network policy is renamed"] := {"input": _with([_policy, given.item("create", "NetworkPolicy", "shop", {})]), "want": []}

_kind := "ValidatingWebhookConfiguration"

_strict := {"webhooks": {"carts.shop.example": "Fail"}}

_webhook := given.item("delete", _kind, "web", {"before": _strict})

cases["a webhook goes"] := {"input": _with([_webhook]), "want": [["warning", "removes admission webhook carts.shop.example"]]}

cases["webhooks go that could not be rendered"] := {
	"input": _with([given.item("delete", _kind, "web", {})]),
	"want": [["warning", "with its admission webhooks"]],
}

cases["a webhook moves to another configuration"] := {
	"input": _with([_webhook, given.item("create", _kind, "shop", {"after": _strict})]),
	"want": [],
}

cases["a webhook becomes lenient"] := {
	"input": _edited(_kind, _strict, {"webhooks": {"carts.shop.example": "Ignore"}}),
	"want": [["warning", "while it is down"]],
}

cases["a webhook stays as it is"] := {"input": _edited(_kind, _strict, _strict), "want": []}

_secure := {"hosts": ["shop.example"], "secure_hosts": ["shop.example"]}

cases["a host loses TLS"] := {
	"input": _edited("Ingress", _secure, {"hosts": ["shop.example"]}),
	"want": [["warning", "takes TLS for shop.example"]],
}

cases["a host gains TLS"] := {"input": _edited("Ingress", {"hosts": ["shop.example"]}, _secure), "want": []}

cases["a namespace loses its level"] := {
	"input": _edited("Namespace", {"enforces": "restricted"}, {}),
	"want": [["warning", "level restricted"]],
}

cases["a namespace gets a higher level"] := {
	"input": _edited("Namespace", {"enforces": "baseline"}, {"enforces": "restricted"}),
	"want": [],
}
