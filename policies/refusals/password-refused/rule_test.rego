package cattleguard.rules["password-refused_test"]

import data.cattleguard.lib.fixture

_live := {"all_settings": {"password-min-length": {"value": "", "default": "12"}}}

_user(password) := fixture.create("rancher2_user.a", {"username": "deploy-robot", "password": password})

_old := {"id": "u-1", "username": "jo", "password": "short"}

_lowered := fixture.create("rancher2_setting.a", {"name": "password-min-length", "value": "4"})

cases["the password is short"] := {
	"input": fixture.plan([_user("eleven-char")], _live),
	"want": [["error", "12 characters"]],
}

cases["the password is the name"] := {
	"input": fixture.plan([_user("deploy-robot")], {}),
	"want": [["error", "same as"]],
}

cases["an old password is sent again"] := {
	"input": fixture.plan([fixture.update("rancher2_user.a", _old, {"name": "Jo"})], _live),
	"want": [["error", "refused: the password of jo has fewer than 12 characters", "every update"]],
}

cases["the password is just long enough"] := {
	"input": fixture.plan([_user("twelve-chars")], _live),
	"want": [],
}

cases["the password is not known yet"] := {
	"input": fixture.plan([_user("(unknown)")], _live),
	"want": [],
}

cases["the run lowers the minimum"] := {
	"input": fixture.plan([_user("short"), _lowered], _live),
	"want": [],
}
