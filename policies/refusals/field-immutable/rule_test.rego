package cattleguard.rules["field-immutable_test"]

import data.cattleguard.lib.fixture

_edit(type, before, edits) := fixture.plan([fixture.update($"rancher2_{type}.a", object.union(_named, before), edits)], {})

_named := {"id": "a", "name": "a"}

_frozen := {"immutable": true, "data": {"key": "1"}}

_open := {"immutable": false, "data": {"key": "1"}}

_ec2 := {"amazonec2_config": [{"zone": "a"}], "azure_config": []}

cases["an immutable secret's data changes"] := {
	"input": _edit("secret_v2", _frozen, {"data": {"key": "2"}}),
	"want": [["error", "immutable secret", "-replace='rancher2_secret_v2.a'"]],
}

cases["an immutable config map gains a key"] := {
	"input": _edit("config_map_v2", _frozen, {"data": {"more": "2"}}),
	"want": [["error", "immutable config map"]],
}

cases["a config map stops being immutable"] := {
	"input": _edit("config_map_v2", _frozen, {"immutable": false}),
	"want": [["error", "immutable = true cannot change"]],
}

cases["a secret's type changes"] := {
	"input": _edit("secret_v2", {"type": "Opaque"}, {"type": "kubernetes.io/tls"}),
	"want": [["error", "type"]],
}

cases["a class's parameters change"] := {
	"input": _edit("storage_class_v2", {"parameters": {"type": "gp2"}}, {"parameters": {"type": "gp3"}}),
	"want": [["error", "refused: a storage class's parameters cannot change", "parameters"]],
}

cases["a machine config changes driver"] := {
	"input": _edit("machine_config_v2", _ec2, {"amazonec2_config": [], "azure_config": [{"size": "a"}]}),
	"want": [["error", "azure_config"]],
}

cases["an ordinary secret's data changes"] := {
	"input": _edit("secret_v2", _open, {"data": {"key": "2"}}),
	"want": [],
}

cases["a secret becomes immutable as it changes"] := {
	"input": _edit("secret_v2", _open, {"immutable": true, "data": {"key": "2"}}),
	"want": [],
}

cases["an immutable secret is labelled"] := {
	"input": _edit("secret_v2", _frozen, {"labels": {"team": "web"}}),
	"want": [],
}

cases["a class may now expand"] := {
	"input": _edit("storage_class_v2", {"parameters": {"type": "gp2"}}, {"allow_volume_expansion": true}),
	"want": [],
}

cases["a machine config is edited"] := {
	"input": _edit("machine_config_v2", _ec2, {"amazonec2_config": [{"zone": "b"}]}),
	"want": [],
}

cases["an immutable secret is replaced"] := {
	"input": fixture.plan([fixture.replacement("rancher2_secret_v2.a", _frozen, {"data": {"key": "2"}})], {}),
	"want": [],
}
