package cattleguard.rules["last-admin-removed_test"]

import data.cattleguard.lib.fixture

_binding := {"id": "grb-1", "name": "a", "global_role_id": "admin", "user_id": "u-1"}

_unbind := fixture.delete("rancher2_global_role_binding.a", _binding)

_live(other) := {
	"global_role_bindings": {"grb-1": {"globalRoleId": "admin", "userId": "u-1"}, "grb-2": other},
	"global_roles": {"gr-all": {"rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}},
	"users": {"u-1": {"username": "root", "enabled": true}, "u-2": {"enabled": true}, "u-off": {"enabled": false}},
}

_alone := _live({"globalRoleId": "user", "userId": "u-2"})

cases["the only binding is deleted"] := {
	"input": fixture.plan([_unbind], _alone),
	"want": [["error", "root"]],
}

cases["the only binding is replaced"] := {
	"input": fixture.plan(
		[fixture.replacement("rancher2_global_role_binding.a", _binding, {"name": "b"})],
		_alone,
	),
	"want": [["error"]],
}

cases["the only administrator is disabled"] := {
	"input": fixture.plan(
		[fixture.update("rancher2_user.root", {"id": "u-1", "enabled": true}, {"enabled": false})],
		_alone,
	),
	"want": [["error", "rancher2_user.root"]],
}

cases["the other administrator is disabled"] := {
	"input": fixture.plan([_unbind], _live({"globalRoleId": "admin", "userId": "u-off"})),
	"want": [["error"]],
}

cases["a group stays administrator"] := {
	"input": fixture.plan([_unbind], _live({"globalRoleId": "admin", "groupPrincipalId": "github_team://7"})),
	"want": [],
}

cases["a custom role grants everything"] := {
	"input": fixture.plan([_unbind], _live({"globalRoleId": "gr-all", "userId": "u-2"})),
	"want": [],
}

cases["the plan binds another"] := {
	"input": fixture.plan(
		[_unbind, fixture.create("rancher2_global_role_binding.b", {"global_role_id": "admin"})],
		_alone,
	),
	"want": [],
}

cases["an ordinary binding goes"] := {
	"input": fixture.plan([object.union(_unbind, {"before": {"global_role_id": "user"}})], {}),
	"want": [],
}

_unbind_other := fixture.delete("rancher2_global_role_binding.b", {"id": "grb-2", "global_role_id": "admin", "user_id": "u-2"})

cases["two stacks each remove one of the two"] := {
	"input": fixture.run({"a": [_unbind], "b": [_unbind_other]}, _live({"globalRoleId": "admin", "userId": "u-2"})),
	"want": [["error", "in stack a", "in stack b"], ["error", "in stack a", "in stack b"]],
}

_team := object.union(
	_live({"globalRoleId": "admin", "groupPrincipalId": "github_team://7"}),
	{"auth_configs": {"github": {"enabled": true}}},
)

_no_github := fixture.delete("rancher2_auth_config_github.this", {"id": "github", "enabled": true})

cases["the other administrators lose their login provider"] := {
	"input": fixture.plan([_unbind, _no_github], _team),
	"want": [["error", "rancher2_auth_config_github.this ends the access of github_team://7", "root"]],
}

cases["a local administrator outlasts the login provider"] := {
	"input": fixture.plan([_no_github], _team),
	"want": [],
}

# root has only a password, and u-2 has an account at GitHub.
_hiding(changes, hide, other) := object.union(fixture.plan(changes, _with_feature(hide, other)), {"server": {"version": "v2.15.0"}})

_with_feature(hide, other) := object.union(_live(other), {
	"users": {"u-2": {"principalIds": ["github_user://2", "local://u-2"]}},
	"features": {"hide-local-auth-provider": {"value": hide, "status": {"default": false}}},
	"auth_configs": {"github": {"enabled": true}},
})

_outside_admin := {"globalRoleId": "admin", "userId": "u-2"}

_hide := fixture.create("rancher2_feature.hide", {"name": "hide-local-auth-provider", "value": true})

cases["the administrator who stays cannot use a password"] := {
	"input": _hiding([_unbind_other], true, _outside_admin),
	"want": [["error", "nobody can sign in with a password"]],
}

cases["the administrator who stays can use a password"] := {"input": _hiding([_unbind_other], false, _outside_admin), "want": []}

cases["the administrator who cannot use a password goes"] := {"input": _hiding([_unbind], true, _outside_admin), "want": []}

cases["local login comes back as the provider goes"] := {"input": _hiding([_no_github], true, _outside_admin), "want": []}

cases["local login is hidden from the only administrator"] := {
	"input": _hiding([_hide], false, {"globalRoleId": "user", "userId": "u-2"}),
	"want": [["error", "leaves no administrator: shuts out root", "rancher2_feature.hide ends the access of root"]],
}

cases["local login is hidden, and an outside administrator stays"] := {"input": _hiding([_hide], false, _outside_admin), "want": []}
