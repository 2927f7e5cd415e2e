package cattleguard.rules["machine-config-ignored_test"]

import data.cattleguard.lib.fixture

_edit(block, before, after) := fixture.plan(
	[fixture.update("rancher2_machine_config_v2.a", {"id": "fleet-default/nc-1", block: [before]}, {block: [after]})],
	{},
)

_new(block, fields) := fixture.plan([fixture.create("rancher2_machine_config_v2.a", {block: [fields]})], {})

cases["a new Google config has user data and no public address"] := {
	"input": _new("google_config", {"user_data": "#cloud-config", "use_internal_ip_only": true, "preemptable": false}),
	"want": [["warning", "use_internal_ip_only and google_config.user_data:", "Remove use_internal_ip_only and user_data."]],
}

cases["an EC2 config has keys of its own"] := {
	"input": _edit("amazonec2_config", {"secret_key": ""}, {"secret_key": "(sensitive:ab)"}),
	"want": [["warning", "secret_key", "rancher2_cloud_credential", "no machine gets secret_key"]],
}

cases["Azure machines are meant to be private"] := {
	"input": _edit("azure_config", {"private_address_only": false}, {"private_address_only": true}),
	"want": [["warning", "no_public_ip = true"]],
}

cases["the Docker port is chosen"] := {
	"input": _edit("azure_config", {"docker_port": ""}, {"docker_port": "2377"}),
	"want": [["warning", "docker_port"]],
}

cases["the Docker port goes to the provider's default"] := {
	"input": _edit("azure_config", {"docker_port": ""}, {"docker_port": "2376"}),
	"want": [],
}

cases["a new Azure config has only defaults"] := {
	"input": _new("azure_config", {"docker_port": "2376", "private_address_only": false}),
	"want": [],
}

cases["EC2 does get private_address_only"] := {"input": _new("amazonec2_config", {"private_address_only": true}), "want": []}

cases["the block is not known until apply"] := {
	"input": fixture.plan([fixture.create("rancher2_machine_config_v2.a", {"google_config": "(unknown)"})], {}),
	"want": [],
}
