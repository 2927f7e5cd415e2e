# Machines and API servers that more of the world can reach.
package cattleguard.rules["security-lowered"].exposure

import data.cattleguard.lib.edits
import data.cattleguard.lib.summaries

steps(change) := (_ports(change) | _metadata(change)) | _api_server(change) if {
	change.action == "update"
} else := set()

_ports(change) := {_opening(path, opened) |
	some path in ["amazonec2_config.open_port", "azure_config.open_port", "google_config.open_port"]
	edits.new(change, "amazonec2_config.security_group_readonly") != true
	opened := _with_protocols(edits.new_items(change, path)) - _with_protocols(edits.old_items(change, path))
	count(opened) > 0
}

_opening(path, opened) := {
	"attribute": path,
	"summary": $"opens {summaries.named("port", opened)} to every address",
	"harm": "the driver adds a firewall rule with no limit on the source",
	"fix": "Leave the port out, and open it in a firewall rule of your own to the addresses that need it.",
	"facts": opened,
}

_with_protocols(ports) := {regex.replace(port, `^(\d+)$`, "$1/tcp") |
	some port in ports
	is_string(port)
	port != "(unknown)"
}

_metadata(change) := {{
	"attribute": "amazonec2_config.http_tokens",
	"summary": "stops requiring IMDSv2",
	"harm": "a forged request from a workload can fetch the machine's AWS credentials",
	"fix": `Set http_tokens to "required".`,
	"facts": "optional",
}} if {
	edits.old(change, "amazonec2_config.http_tokens") == "required"
	edits.new(change, "amazonec2_config.http_tokens") in {"optional", "", null}
} else := set()

_api_server(change) := {{
	"attribute": path,
	"summary": "opens its API server to every address",
	"harm": "anyone on the internet can try to sign in, or use a leaked token",
	"fix": "List only the networks that need the API server, Rancher's among them.",
	"facts": "any address",
}} if {
	path := _opened_at(change)
} else := set()

_opened_at(change) := "eks_config_v2.public_access" if {
	edits.old(change, "eks_config_v2.public_access") == false
	edits.new(change, "eks_config_v2.public_access") == true
	_admits_anyone(edits.new(change, "eks_config_v2.public_access_sources"))
} else := "eks_config_v2.public_access_sources" if {
	edits.new(change, "eks_config_v2.public_access") == true
	_gains_anyone(edits.old_items(change, _eks_sources), edits.new_items(change, _eks_sources))
} else := "aks_config_v2.authorized_ip_ranges" if {
	_gains_anyone(edits.old_items(change, _aks_sources), edits.new_items(change, _aks_sources))
} else := $"{_gke_sources}.cidr_block" if {
	edits.new(change, "gke_config_v2.master_authorized_networks_config.enabled") == true
	_gains_anyone(_ranges(edits.old_items(change, _gke_sources)), _ranges(edits.new_items(change, _gke_sources)))
}

_eks_sources := "eks_config_v2.public_access_sources"

_aks_sources := "aks_config_v2.authorized_ip_ranges"

_gke_sources := "gke_config_v2.master_authorized_networks_config.cidr_blocks"

_ranges(blocks) := [block.cidr_block | some block in blocks]

# A list that is emptied is left out, since the provider may not send it.
_gains_anyone(old, new) if {
	not _admits_anyone(old)
	"0.0.0.0/0" in new
}

_admits_anyone(sources) if sources in {null, []}

_admits_anyone(sources) if "0.0.0.0/0" in sources
