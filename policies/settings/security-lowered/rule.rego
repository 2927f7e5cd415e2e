# METADATA
# title: A setting lowers security
# description: |
#   The apply succeeds and everything goes on working, with less protection than before.
#
#   | What | Where |
#   |-|-|
#   | a certificate is not checked | a cluster's registries, S3 backups, chart repositories, OpenStack and Nutanix |
#   | agents trust any public CA | `agent-tls-mode` goes from `strict` to `system-store` |
#   | a connection is not encrypted | registry mirrors, chart repositories, LDAP, OpenID Connect, Entra ID, EC2 and OpenStack endpoints |
#   | a file is opened up | `machine_selector_files`: anyone on the node can write it, or can now read a secret that was private |
#   | access lasts longer | the lifetime of tokens or sessions loses its limit, or more than doubles |
#   | passwords get shorter | `password-min-length` falls, to less than 12 |
#   | machines are exposed | no disk encryption or IMDSv2 on EC2; public addresses; more ports that are open to all |
#   | an API server is exposed | EKS, AKS or GKE takes requests from any address |
#   | network policies end | GKE stops enforcing them |
#
#   A new object is reported if it switches a check off, or makes a file writable for anyone. A new
#   `rancher2_setting` is compared with the server's value, and offline with Rancher's default.
# custom:
#   fix: Restore the setting, or waive this finding if the risk is accepted.
#   basis: |
#     A real server showed what Rancher stores for registries and S3 credentials, and that it cuts a token's lifetime to
#     `auth-token-max-ttl-minutes`. The rest is from the source of Rancher, its system agent and its machine drivers.
#   limits: A smaller step in the same direction, such as a session that lasts half as long again, is not judged.
#   triggers:
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed:
#         - rke_config.etcd.s3_config.skip_ssl_verify
#         - rke_config.registries.configs.hostname
#         - rke_config.registries.configs.insecure
#         - rke_config.registries.mirrors.endpoints
#         - rke_config.machine_selector_files
#       reads: []
#     - types: [rancher2_cluster]
#       actions: [update]
#       changed:
#         - aks_config_v2.authorized_ip_ranges
#         - eks_config_v2.public_access
#         - eks_config_v2.public_access_sources
#         - gke_config_v2.master_authorized_networks_config
#         - gke_config_v2.network_policy_enabled
#       reads: []
#     - {types: [rancher2_catalog_v2, rancher2_cloud_credential, rancher2_machine_config_v2], actions: [create, replace]}
#     - {types: [rancher2_catalog_v2], actions: [update], changed: [insecure, insecure_plain_http, url, git_repo], reads: []}
#     - {types: [rancher2_cloud_credential], actions: [update], changed: [s3_credential_config.default_skip_ssl_verify], reads: []}
#     - types: [rancher2_machine_config_v2]
#       actions: [update]
#       changed:
#         - amazonec2_config.encrypt_ebs_volume
#         - amazonec2_config.endpoint
#         - amazonec2_config.http_tokens
#         - amazonec2_config.insecure_transport
#         - amazonec2_config.open_port
#         - amazonec2_config.private_address_only
#         - azure_config.no_public_ip
#         - azure_config.open_port
#         - google_config.open_port
#         - nutanix_config.insecure
#         - openstack_config.auth_url
#         - openstack_config.insecure
#       reads: []
#     - types: [rancher2_auth_config_*]
#       actions: [update]
#       changed: [tls, start_tls, issuer, jwks_url, endpoint, auth_endpoint, graph_endpoint, token_endpoint, userinfo_endpoint]
#       reads: []
#     - {types: [rancher2_setting], actions: [update], changed: [value], reads: []}
#     - {types: [rancher2_setting], actions: [create, replace], lookups: [all_settings], later: true}
#     - {types: [rancher2_*token], actions: [replace], changed: [ttl], lookups: [all_settings], later: true}
#     - {types: [rancher2_bootstrap], actions: [update], changed: [token_ttl], lookups: [all_settings], later: true}
package cattleguard.rules["security-lowered"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.value
import data.cattleguard.rules["security-lowered"].connections
import data.cattleguard.rules["security-lowered"].exposure
import data.cattleguard.rules["security-lowered"].files
import data.cattleguard.rules["security-lowered"].sign_ins
import data.cattleguard.rules["security-lowered"].switches

# Each part gives steps. A step has the `attribute` at fault, a `summary`, the `harm` that follows, a `fix`, and the `facts` of its loss.
findings contains result.warning("weakens", change, {
	"attribute": step.attribute,
	"summary": step.summary,
	"message": $"{_subject(change)} {step.summary}: {step.harm}.",
	"together": _jointly(change, step),
	"fix": step.fix,
	"size": _size(change),
	"everywhere": _is_for_the_server(change),
	"loses": [step.attribute, step.facts],
}) if {
	some change in input.selected
	some step in _steps(change)
	not _erases_what_was_set_in_rancher(change, step)
}

decided contains result.ref(change) if {
	some change in input.selected
	not sign_ins.needs_the_server(change)
}

_steps(change) := union({
	switches.steps(change),
	connections.steps(change),
	exposure.steps(change),
	files.steps(change),
	sign_ins.steps(change),
})

# set-in-rancher-erased reports that.
_erases_what_was_set_in_rancher(change, step) if {
	startswith(step.attribute, "rke_config.registries.")
	change.drifted[step.attribute]
}

_subject(change) := $"Cluster {changes.name(change)}" if {
	change.type in {"rancher2_cluster", "rancher2_cluster_v2"}
} else := $"Machine config {value.first([value.text(change.after, "generate_name"), changes.name(change)])}" if {
	change.type == "rancher2_machine_config_v2"
} else := $"{_nouns[change.type]} {changes.name(change)}" if {
	_nouns[change.type]
} else := "The change"

# Clusters are listed by name, but a fleet has too many machine configs for that.
_jointly(change, step) := concat("", ["Each of {size} machine configs ", step.summary, ": ", step.harm, "."]) if {
	change.type == "rancher2_machine_config_v2"
} else := ""

_nouns := {"rancher2_catalog_v2": "Chart repository", "rancher2_cloud_credential": "Cloud credential"}

default _is_for_the_server(_) := false

_is_for_the_server(change) if change.type == "rancher2_setting"

_is_for_the_server(change) if startswith(change.type, "rancher2_auth_config_")

_size(change) := result.whole_server if {
	_is_for_the_server(change)
} else := result.whole_cluster if {
	change.type in {"rancher2_cluster", "rancher2_cluster_v2"}
} else := 1
