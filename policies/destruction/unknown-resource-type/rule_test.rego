package cattleguard.rules["unknown-resource-type_test"]

import data.cattleguard.lib.fixture

cases["a new type is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_workspace.a", {"id": "a"})], {}),
	"want": [["warning", "deletes a rancher2_workspace, and what that loses is not known", "rancher2_workspace"]],
}

cases["a new type is created"] := {
	"input": fixture.plan([fixture.create("rancher2_workspace.a", {"name": "a"})], {}),
	"want": [],
}

cases["a known type is deleted"] := {
	"input": fixture.plan([fixture.delete("rancher2_token.a", {"id": "a"})], {}),
	"want": [],
}
