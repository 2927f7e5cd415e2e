# METADATA
# title: A machine setting drops a protection, or opens something on the nodes
# description: |
#   | Setting of RKE2 or K3s | What happens |
#   |-|-|
#   | `selinux` goes off | containers are no longer confined by SELinux |
#   | `protect-kernel-defaults` goes off | the kubelet changes kernel settings, where it used to stop |
#   | `profile: etcd` goes, or workers lose `profile: cis` | etcd runs as root, or those workers lose their hardening |
#   | `tls-san-security` goes off | any client can have names added to the API server's certificate |
#   | `disable-default-registry-endpoint` goes off | an image that a mirror lacks is pulled from its own registry |
#   | `write-kubeconfig-mode` or `write-kubeconfig-group` lets more users in | they get the admin's kubeconfig |
#   | `enable-pprof`, `supervisor-metrics` or `etcd-expose-metrics` goes on | the nodes serve profiles or metrics on the network |
#   | `etcd-disable-snapshots`, `etcd-s3-skip-ssl-verify` or `etcd-s3-insecure` goes on | snapshots stop, or travel unprotected |
#   | `*-extra-mount` gets a host path such as `/`, `/etc` or the runtime's socket | the component can take over its node |
#
#   A new cluster is reported for the same values, except that it may serve metrics.
# custom:
#   fix: Restore the setting, or waive this finding if the change is meant.
#   basis: Rests on reading the source of Rancher, RKE2 and K3s.
#   limits: |
#     Without Rancher's lists for the release, a setting that only some releases pass on is taken to reach the nodes.
#     Settings in the nodes' own files are not seen.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.machine_global_config, rke_config.machine_selector_config]
#       reads: []
#       lookups: [releases]
#       later: true
#     - {types: [rancher2_cluster_v2], actions: [create, replace], has: [rke_config], lookups: [releases], later: true}
package cattleguard.rules["setting-weakens-nodes"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.result
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.static_pods

findings contains result.warning("weakens", change, {
	"attribute": edit.path,
	"summary": trim_prefix(loss.summary, "it "),
	"message": $"Weakens cluster {changes.name(change)}: {loss.summary}, so {loss.so}.{edit.caveat}",
	"fix": $"{loss.fix}, or waive this finding if the change is meant.",
	"size": result.whole_cluster,
	"loses": [edit.key, loss.loses],
}) if {
	some change in input.selected
	some edit in key_edits.of(change)
	some loss in union({_switched_off(edit), _switched_on(change, edit), _profile(change, edit), _kubeconfig(edit), _mounts(edit)})
}

# The release's lists can only clear a finding.
decided contains result.ref(change) if some change in input.selected

_switched_off(edit) := {{"summary": $"it switches off {edit.key}", "so": so, "fix": $"Set {edit.key} to true", "loses": "off"} |
	so := _protections[edit.key]
	_was_on(edit)
	_is_off(edit)
}

_protections := {
	"disable-default-registry-endpoint": "an image that a mirror lacks is pulled from the registry in its name",
	"protect-kernel-defaults": "the kubelet changes its node's kernel settings, where it used to stop",
	"selinux": "SELinux no longer keeps containers from the node and from each other",
	"tls-san-security": "any client can have a name of its choice added to the API server's certificate",
}

_was_on(edit) if key_edits.is_on(edit.old)

_was_on(edit) if [edit.key, edit.old] == ["tls-san-security", null]

_is_off(edit) if {
	not key_edits.is_on(edit.new)
	[edit.key, edit.new] != ["tls-san-security", null]
	not _goes_with_profile(edit)
}

# The CIS profile switches this on, and other rules report the profile's loss.
_goes_with_profile(edit) if {
	edit.key == "protect-kernel-defaults"
	some config in [edit.before, edit.after]
	rke2.uses_cis(config)
}

_switched_on(change, edit) := {{"summary": $"it switches on {edit.key}", "so": so, "fix": $"Remove {edit.key}", "loses": "on"} |
	so := _openings[edit.key]
	key_edits.switches_on(edit)
	not _is_a_matter_of_taste(change, edit.key)
}

_openings := {
	"enable-pprof": "the nodes serve profiles of their own process on the supervisor's port",
	"etcd-disable-snapshots": "etcd takes no more snapshots",
	"etcd-expose-metrics": "anyone who can reach port 2381 of an etcd node can read its metrics",
	"etcd-s3-insecure": "snapshots, with the cluster's secrets, go to S3 without TLS",
	"etcd-s3-skip-ssl-verify": "snapshots, with the cluster's secrets, go to whoever answers for the S3 endpoint",
	"supervisor-metrics": "the nodes serve the distribution's own metrics on the supervisor's port",
}

_is_a_matter_of_taste(change, key) if {
	change.action != "update"
	endswith(key, "-metrics")
}

_profile(change, edit) := {{"summary": summary, "so": so, "fix": $"Keep profile: {edit.old}", "loses": edit.old} |
	[edit.key, edit.new] == ["profile", null]
	[summary, so] := _profiles[edit.old]
	not _servers_lose_cis(change)
}

_profiles := {
	"cis": ["some nodes lose the CIS profile", "RKE2 no longer holds them to its kernel settings"],
	"etcd": ["the etcd profile goes", "etcd runs as root"],
}

# admission-weakened or safeguard-removed reports that.
_servers_lose_cis(change) if {
	rke2.uses_cis(settings.on_servers(change, "before", "possible"))
	not rke2.uses_cis(settings.on_servers(change, "after", "possible"))
}

_kubeconfig(edit) := {{
	"summary": $"{who} on a server can use the admin's kubeconfig",
	"so": "such an account has full control of the cluster",
	"fix": "Set write-kubeconfig-mode to \"0600\"",
	"loses": who,
} |
	edit.key == _edited_access(edit)
	not "every user" in _readers(edit.before)
	some who in (_readers(edit.after) - _readers(edit.before))
}

# Where both settings are edited, the finding is about the mode.
_edited_access(edit) := "write-kubeconfig-group" if {
	_mode(edit.before) == _mode(edit.after)
} else := "write-kubeconfig-mode"

_mode(config) := $"{object.get(config, "write-kubeconfig-mode", "600")}"

# Without write-kubeconfig-group, the file's group is root.
_readers(config) := {"every user"} if {
	regex.match(`^[0-7]*[2-7]$`, _mode(config))
} else := {$"group {group}"} if {
	regex.match(`^[0-7]*[2-7][01]$`, _mode(config))
	group := config["write-kubeconfig-group"]
	not group in {"root", "0"}
} else := set()

_mounts(edit) := {{
	"summary": $"{trim_suffix(edit.key, "-extra-mount")} mounts the host's {source}",
	"so": "whoever gets into that component reaches the node's secrets or controls",
	"fix": "Mount only the file or folder that it needs",
	"loses": source,
} |
	endswith(edit.key, "-extra-mount")
	some item in (key_edits.items(edit.new) - key_edits.items(edit.old))
	static_pods.exposes_host(item)
	not static_pods.hides_program(item)
	source := static_pods.mount(item).source
}
