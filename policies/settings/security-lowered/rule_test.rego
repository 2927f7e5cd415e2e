package cattleguard.rules["security-lowered_test"]

import data.cattleguard.lib.fixture

_update(type, before, after) := fixture.plan([fixture.update($"{type}.a", object.union({"name": "a"}, before), after)], {})

_block(type, block, before, after) := _update(type, {block: [before]}, {block: [after]})

_rke(before, after) := _block("rancher2_cluster_v2", "rke_config", before, after)

_machine(block, before, after) := _block("rancher2_machine_config_v2", block, before, after)

cases["S3's certificate is not checked"] := {
	"input": _rke({"etcd": [{"s3_config": [{"skip_ssl_verify": false}]}]}, {"etcd": [{"s3_config": [{"skip_ssl_verify": true}]}]}),
	"want": [["warning", "Cluster a sends backups", "endpoint_ca"]],
}

cases["a new repository checks nothing"] := {
	"input": fixture.plan([fixture.create("rancher2_catalog_v2.a", {"name": "a", "insecure": true, "insecure_plain_http": true})], {}),
	"want": [["warning", "certificate"], ["warning", "plain HTTP"]],
}

cases["a new machine config has the defaults"] := {
	"input": fixture.plan([fixture.create("rancher2_machine_config_v2.a", {"amazonec2_config": [{"encrypt_ebs_volume": false}]})], {}),
	"want": [],
}

_registries(list, before, after) := _rke({"registries": [{list: before}]}, {"registries": [{list: after}]})

cases["a registry's certificate is not checked"] := {
	"input": _registries("configs", [{"hostname": "r.test"}], [{"hostname": "r.test", "insecure": true}]),
	"want": [["warning", "r.test", "ca_bundle"]],
}

cases["an unchecked registry moves down the list"] := {
	"input": _registries("configs", [{"hostname": "b", "insecure": true}], [{"hostname": "a"}, {"hostname": "b", "insecure": true}]),
	"want": [],
}

_mirror(endpoint) := _registries("mirrors", [], [{"hostname": "docker.io", "endpoints": [endpoint]}])

cases["a mirror has no TLS"] := {"input": _mirror("http://mirror.test"), "want": [["warning", "docker.io over plain HTTP"]]}

cases["a mirror has TLS"] := {"input": _mirror("https://mirror.test"), "want": []}

cases["a mirror is on the node itself"] := {"input": _mirror("http://127.0.0.1:5000"), "want": []}

cases["a repository leaves HTTPS"] := {
	"input": _update("rancher2_catalog_v2", {"url": "https://charts.test"}, {"url": "http://charts.test"}),
	"want": [["warning", "url from HTTPS"]],
}

cases["a repository never had HTTPS"] := {
	"input": _update("rancher2_catalog_v2", {"url": "http://a.test"}, {"url": "http://b.test"}),
	"want": [],
}

cases["an issuer leaves HTTPS"] := {
	"input": _update("rancher2_auth_config_generic_oidc", {"issuer": "https://id.test"}, {"issuer": "http://id.test"}),
	"want": [["warning", "forge sign-ins"]],
}

_ldap(after) := _update("rancher2_auth_config_openldap", {"tls": true, "start_tls": false}, after)

cases["LDAP loses TLS"] := {"input": _ldap({"tls": false}), "want": [["warning", "unencrypted"]]}

cases["LDAP moves to StartTLS"] := {"input": _ldap({"tls": false, "start_tls": true}), "want": []}

_file(source, fallback, mode) := {"machine_selector_files": [{"file_sources": [{source: [{
	"default_permissions": fallback,
	"items": [{"path": "/etc/key", "permissions": mode}],
}]}]}]}

cases["a secret file becomes readable"] := {
	"input": _rke(_file("secret", "", ""), _file("secret", "644", "")),
	"want": [["warning", "read /etc/key", "644"]],
}

cases["a new file is writable"] := {
	"input": _rke({"machine_selector_files": []}, _file("configmap", "", "0666")),
	"want": [["warning", "write /etc/key"]],
}

cases["a config file becomes readable"] := {"input": _rke(_file("configmap", "", "0600"), _file("configmap", "", "0644")), "want": []}

cases["a file keeps its own mode"] := {"input": _rke(_file("secret", "", "0600"), _file("secret", "0777", "0600")), "want": []}

cases["a writable file was so before"] := {"input": _rke(_file("secret", "", "0777"), _file("secret", "", "0666")), "want": []}

cases["IMDSv1 comes back"] := {
	"input": _machine("amazonec2_config", {"http_tokens": "required"}, {"http_tokens": "optional"}),
	"want": [["warning", "IMDSv2"]],
}

cases["a port is opened"] := {
	"input": _machine("azure_config", {"open_port": ["443"]}, {"open_port": ["443/tcp", "5432"]}),
	"want": [["warning", "port 5432/tcp to"]],
}

cases["the driver may not edit the security group"] := {
	"input": _machine("amazonec2_config", {"security_group_readonly": true}, {"security_group_readonly": true, "open_port": ["80"]}),
	"want": [],
}

_eks(before, after) := _block("rancher2_cluster", "eks_config_v2", before, after)

_access(public, sources) := {"public_access": public, "public_access_sources": sources}

_authorized(enabled, cidr) := {"master_authorized_networks_config": [{"enabled": enabled, "cidr_blocks": [{"cidr_block": cidr}]}]}

_gke(enabled, cidr) := _block("rancher2_cluster", "gke_config_v2", _authorized(true, "10.0.0.0/8"), _authorized(enabled, cidr))

cases["EKS opens to one network"] := {"input": _eks(_access(false, []), _access(true, ["192.0.2.0/24"])), "want": []}

cases["EKS states what was in force"] := {"input": _eks(_access(true, []), _access(true, ["0.0.0.0/0"])), "want": []}

_setting(name, before, after) := _update("rancher2_setting", {"name": name, "value": before}, {"value": after})

_limit(minutes) := {"all_settings": {"auth-token-max-ttl-minutes": {"value": minutes, "default": "129600"}}}

_adopted(written, lookups) := fixture.plan(
	[fixture.create("rancher2_setting.a", {"name": "auth-token-max-ttl-minutes", "value": written})],
	lookups,
)

cases["a new resource lifts the server's limit"] := {"input": _adopted("43200", _limit("60")), "want": [["warning", "allowed 60 minutes"]]}

cases["a new resource states the server's limit"] := {"input": _adopted("0", _limit("0")), "want": []}

cases["offline, a new resource lifts the default"] := {"input": _adopted("0", {}), "want": [["warning", "ever"]], "unverified": "offline"}

_token(before, after, limit) := fixture.plan([fixture.replacement("rancher2_token.a", {"ttl": before}, {"ttl": after})], _limit(limit))

cases["a token loses its lifetime"] := {"input": _token(3600, 0, "0"), "want": [["warning", "for ever"]]}

cases["a token gets the longest lifetime"] := {"input": _token(3600, null, ""), "want": [["warning", "last 90 days"]]}

cases["Rancher cut the token's lifetime"] := {"input": _token(7776000, 0, ""), "want": []}

cases["a token's lifetime falls"] := {"input": _token(86400, 3600, ""), "want": []}

cases["the bootstrap token lasts longer"] := {
	"input": fixture.plan([fixture.update("rancher2_bootstrap.a", {"token_ttl": 3600}, {"token_ttl": 864000})], _limit("")),
	"want": [["warning", "10 days"]],
}

cases["a block is not known until apply"] := {
	"input": _update("rancher2_cluster", {"gke_config_v2": [{"network_policy_enabled": true}]}, {"gke_config_v2": "(unknown)"}),
	"want": [],
}

_switches := [
	["rancher2_cloud_credential", "s3_credential_config", "default_skip_ssl_verify", true, "etcd snapshots"],
	["rancher2_cluster", "gke_config_v2", "network_policy_enabled", false, "network policies"],
	["rancher2_machine_config_v2", "amazonec2_config", "encrypt_ebs_volume", false, "unencrypted disks"],
	["rancher2_machine_config_v2", "amazonec2_config", "insecure_transport", true, "without TLS"],
	["rancher2_machine_config_v2", "amazonec2_config", "private_address_only", false, "public addresses"],
	["rancher2_machine_config_v2", "azure_config", "no_public_ip", false, "public addresses"],
	["rancher2_machine_config_v2", "nutanix_config", "insecure", true, "Nutanix"],
	["rancher2_machine_config_v2", "openstack_config", "insecure", true, "cacert"],
]

cases[$"{block}.{name} becomes unsafe"] := {
	"input": _block(type, block, {name: unsafe == false}, {name: unsafe}),
	"want": [["warning", harm, $"Set {name} to {unsafe == false}"]],
} if {
	some [type, block, name, unsafe, harm] in _switches
}

cases[$"{block}.{name} becomes safe"] := {"input": _block(type, block, {name: unsafe}, {name: unsafe == false}), "want": []} if {
	some [type, block, name, unsafe, _] in _switches
}

cases[$"{name} opens its API server"] := {"input": given, "want": [["warning", "its API server"]]} if {
	some name, given in {
		"EKS": _eks(_access(false, []), _access(true, [])),
		"EKS, by its sources,": _eks(_access(true, ["10.0.0.0/8"]), _access(true, ["0.0.0.0/0"])),
		"AKS": _block("rancher2_cluster", "aks_config_v2", {"authorized_ip_ranges": ["10.0.0.0/8"]}, {"authorized_ip_ranges": ["0.0.0.0/0"]}),
		"GKE": _gke(false, "10.0.0.0/8"),
		"GKE, by its networks,": _gke(true, "0.0.0.0/0"),
	}
}

cases[$"{name} goes from '{before}' to '{after}'"] := {"input": _setting(name, before, after), "want": [["warning", harm]]} if {
	some [name, before, after, harm] in [
		["agent-tls-mode", "strict", "system-store", "any public CA"],
		["auth-token-max-ttl-minutes", "129600", "0", "API tokens last for ever"],
		["auth-token-max-ttl-minutes", "1440", "", "90 days"],
		["auth-user-session-ttl-minutes", "", "10080", "sessions last 7 days"],
		["kubeconfig-default-token-ttl-minutes", "960", "0", "as long as any token may"],
		["password-min-length", "12", "6", "6 characters"],
	]
}

cases[$"{name} goes from '{before}' to '{after}' quietly"] := {"input": _setting(name, before, after), "want": []} if {
	some [name, before, after] in [
		["agent-tls-mode", "system-store", "strict"],
		["auth-token-max-ttl-minutes", "0", "525600"],
		["auth-user-session-ttl-minutes", "480", "600"],
		["auth-user-session-ttl-minutes", "480", "(unknown)"],
		["password-min-length", "6", "8"],
		["ui-brand", "a", "0"],
	]
}
