package cattleguard.rules["auth-access-opened_test"]

import data.cattleguard.lib.fixture

_mode(old, new) := fixture.update("rancher2_auth_config_github.this", {"id": "github", "access_mode": old}, {"access_mode": new})

cases["it is opened to all"] := {
	"input": fixture.plan([_mode("required", "unrestricted")], {}),
	"want": [["error", "github login opens from required to unrestricted", "access_mode = \"required\""]],
}

cases["it is opened to members"] := {
	"input": fixture.plan([_mode("required", "restricted")], {}),
	"want": [["warning", "github login opens from required to restricted"]],
}

cases["it is tightened"] := {
	"input": fixture.plan([_mode("unrestricted", "required")], {}),
	"want": [],
}
