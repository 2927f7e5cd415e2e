# Connections that lose their encryption, or the check of a registry's certificate.
package cattleguard.rules["security-lowered"].connections

import data.cattleguard.lib.edits
import data.cattleguard.lib.summaries
import data.cattleguard.lib.value

steps(change) := union({_registries(change), _mirrors(change), _addresses(change), _directory(change)})

_registries(change) := {{
	"attribute": "rke_config.registries.configs.insecure",
	"summary": $"pulls from {summaries.list(hosts)} without checking certificates",
	"harm": "whoever can intercept the connection chooses the images that run, and gets the registry's login",
	"fix": "Set insecure to false, and give the registry's CA in ca_bundle.",
	"facts": hosts,
}} if {
	path := "rke_config.registries.configs"
	hosts := _unchecked(edits.new_items(change, path)) - _unchecked(edits.old_items(change, path))
	count(hosts) > 0
} else := set()

_unchecked(registries) := {registry.hostname |
	some registry in registries
	registry.insecure == true
}

_mirrors(change) := {{
	"attribute": "rke_config.registries.mirrors.endpoints",
	"summary": $"pulls images of {summaries.list(hosts)} over plain HTTP",
	"harm": "whoever can intercept the connection chooses the images that run",
	"fix": "Give the mirror an https:// address.",
	"facts": hosts,
}} if {
	path := "rke_config.registries.mirrors"
	hosts := _plainly_mirrored(edits.new_items(change, path)) - _plainly_mirrored(edits.old_items(change, path))
	count(hosts) > 0
} else := set()

_plainly_mirrored(mirrors) := {mirror.hostname |
	some mirror in mirrors
	some endpoint in value.words(mirror, "endpoints")
	_is_plain(endpoint)
}

# What goes to the machine's own address crosses no network.
_is_plain(url) if {
	startswith(lower(url), "http://")
	not regex.match(`(?i)^http://(localhost|127(\.\d+){3}|\[::1\])([:/]|$)`, url)
}

_addresses(change) := {{
	"attribute": path,
	"summary": $"moves {path} from HTTPS to plain HTTP",
	"harm": $"whoever can intercept the connection {harm}",
	"fix": "Use an https:// address.",
	"facts": "http",
} |
	some row in _urls
	glob.match(row.types, [], change.type)
	some path in row.paths
	startswith(lower($"{edits.old(change, path)}"), "https://")
	_is_plain($"{edits.new(change, path)}")
	harm := row.harm
}

_urls := [
	{"types": "rancher2_catalog_v2", "paths": ["url", "git_repo"], "harm": "chooses what is installed"},
	{"types": "rancher2_machine_config_v2", "paths": ["amazonec2_config.endpoint"], "harm": "reads each new machine's user data"},
	{"types": "rancher2_machine_config_v2", "paths": ["openstack_config.auth_url"], "harm": "gets the cloud's password"},
	{
		"types": "rancher2_auth_config_*",
		"paths": ["issuer", "jwks_url", "endpoint", "auth_endpoint", "graph_endpoint", "token_endpoint", "userinfo_endpoint"],
		"harm": "can read or forge sign-ins",
	},
]

_directory(change) := {{
	"attribute": switch,
	"summary": "sends passwords to the directory unencrypted",
	"harm": "whoever can intercept the connection gets the password of each user who signs in",
	"fix": "Set tls or start_tls to true, and give the directory's CA in certificate.",
	"facts": "plain",
}} if {
	trim_prefix(change.type, "rancher2_auth_config_") in {"activedirectory", "freeipa", "openldap"}
	switch := max({name |
		some name in ["tls", "start_tls"]
		edits.is_switched_off(change, name)
	})
	every name in ["tls", "start_tls"] {
		edits.new(change, name) in {false, null}
	}
} else := set()
