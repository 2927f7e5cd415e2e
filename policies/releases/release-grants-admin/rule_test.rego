package cattleguard.rules["release-grants-admin_test"]

import data.cattleguard.lib.release_fixture as given

_account := {"kind": "ServiceAccount", "namespace": "shop", "name": "web"}

_group(name) := {"kind": "Group", "name": name}

_binds(role, subjects) := {"role": {"kind": "ClusterRole", "name": role}, "subjects": subjects}

_new(kind, role, subject) := {"objects": [given.item("create", kind, "web", {"after": _binds(role, [subject])})]}

cases["an app makes its account an administrator"] := {
	"input": given.upgrade(_new("ClusterRoleBinding", "cluster-admin", _account), {}),
	"want": [["warning", "gives the role cluster-admin to service account shop/web"]],
}

cases["a manifest makes anyone an administrator"] := {
	"input": given.manifest(_new("ClusterRoleBinding", "cluster-admin", _group("system:unauthenticated")), {}),
	"want": [["error", "group system:unauthenticated"]],
}

cases["strangers may look"] := {
	"input": given.manifest(_new("ClusterRoleBinding", "view", _group("system:unauthenticated")), {}),
	"want": [["warning", "view"]],
}

cases["strangers may read the issuer's keys"] := {
	"input": given.manifest(_new("ClusterRoleBinding", "system:service-account-issuer-discovery", _group("system:unauthenticated")), {}),
	"want": [],
}

cases["an account may look"] := {"input": given.app(_new("ClusterRoleBinding", "view", _account), {}), "want": []}

cases["an account is an administrator of its namespace"] := {
	"input": given.app(_new("RoleBinding", "cluster-admin", _account), {}),
	"want": [],
}

_edited(kind, before, after) := given.app({"objects": [given.item("update", kind, "web", {"before": before, "after": after})]}, {})

_admins(subjects) := _edited("ClusterRoleBinding", _binds("cluster-admin", [_account]), _binds("cluster-admin", subjects))

cases["a binding is only relabelled"] := {"input": _admins([_account]), "want": []}

cases["a binding gains a subject"] := {"input": _admins([_account, _group("interns")]), "want": [["warning", "group interns"]]}

_allows(verbs) := {"rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": verbs}]}

cases["a role starts to allow everything"] := {
	"input": _edited("ClusterRole", _allows(["get"]), _allows(["*"])),
	"want": [["warning", "do everything"]],
}

cases["a role allowed everything already"] := {"input": _edited("ClusterRole", _allows(["*"]), _allows(["*"])), "want": []}
