# The values of a machine setting with which a node or a component does not start.
package cattleguard.rules["setting-stops-nodes"].values

import data.cattleguard.lib.key_edits
import data.cattleguard.lib.nearest
import data.cattleguard.lib.release
import data.cattleguard.lib.rke2
import data.cattleguard.lib.settings
import data.cattleguard.lib.static_pods
import data.cattleguard.lib.text
import data.cattleguard.lib.version
import data.cattleguard.rules["setting-stops-nodes"].networks

# faults gives what is wrong with one edit: a severity, a summary, why, a fix, and the fact that is at fault.
faults(change, edit) := set() if {
	change.action == "update"
	edit.key in _cannot_change
} else := union({
	_choice(change, edit), _plugins(edit), _form(edit), _networks(edit), _pairs(edit), _limits(edit), _mounts(edit),
	_components(change, edit), _preparation(change, edit),
})

# On a running cluster, setting-cannot-change reports any new value of these.
_cannot_change := {
	"cluster-cidr", "cluster-dns", "cni", "disable-cloud-controller", "egress-selector-mode", "flannel-backend",
	"secrets-encryption-provider", "service-cidr",
}

_error(loses, summary, why, fix) := {"severity": "error", "loses": loses, "summary": summary, "why": why, "fix": fix}

_name(edit) := {"rke2": "RKE2", "k3s": "K3s"}[edit.distribution]

_choice(change, edit) := {_not_a_choice(edit, word, choices) |
	choices := _choices[edit.key]
	some word in (key_edits.added(edit) - choices)
	_is_validated(change, edit.key)
}

_choices := {
	"cni": {"calico", "canal", "cilium", "flannel", "multus", "none"},
	"egress-selector-mode": {"agent", "cluster", "disabled", "pod"},
	"flannel-backend": {"host-gw", "none", "tailscale", "vxlan", "wireguard-native"},
	"ingress-controller": {"ingress-nginx", "none", "traefik"},
	"profile": {"cis", "etcd"},
	"secrets-encryption-provider": {"aescbc", "secretbox"},
}

_is_validated(_, key) if not key in {"ingress-controller", "profile"}

_is_validated(change, "ingress-controller") if version.parts(release.version(change, "after")) < [1, 36]

# Older releases took profiles such as cis-1.23.
_is_validated(change, "profile") if version.parts(release.version(change, "after")) >= [1, 30]

_not_a_choice(edit, word, choices) := _error(
	word,
	$"{_name(edit)} stops: {edit.key} cannot be {word}",
	$"{_name(edit)} does not start with {edit.key} set to {word}",
	$"The choices are {text.join(choices)}.{_nearest(word, choices)}",
)

_nearest(word, choices) := $" The nearest is {real}." if {
	real := nearest.name(word, choices)
} else := ""

_plugins(edit) := {_error(
	written,
	"RKE2 stops: cni must name one network plugin",
	$"RKE2 does not start with cni set to {written}",
	"Name one plugin. Multus may come before it, and cannot stand alone.",
) |
	edit.key == "cni"
	key_edits.is_whole(edit.new)
	listed := settings.words(edit.new)
	count(listed) != {true: 2, false: 1}[listed[0] == "multus"]
	written := concat(",", listed)
}

_form(edit) := {_error(
	written,
	$"{_name(edit)} stops: {edit.key} is not {noun}",
	$"{_name(edit)} does not start with {edit.key} set to {written}, which is not {noun}",
	$"Write it like {example}.",
) |
	[noun, example] := _forms[_kind(edit)]
	some written in key_edits.items(edit.new)
	not _is_well_formed(_kind(edit), written)
}

_kind(edit) := "image" if {
	edit.distribution == "rke2"
	endswith(edit.key, "-image")
	edit.key != "helm-job-image"
} else := "switch" if {
	edit.distribution == "rke2"
	edit.key in {"debug", "disable-cloud-controller", "disable-scheduler", "selinux"}
} else := edit.key

_forms := {
	"image": ["an image's name", "registry.example.com/team/image:tag"],
	"service-node-port-range": ["a range of ports", "30000-32767"],
	"switch": ["true or false", "true, without quotes"],
	"system-default-registry": ["a registry's host", "registry.example.com:5000, without a scheme"],
}

_is_well_formed("image", written) if not regex.match(`://|\s`, trim_space(written))

_is_well_formed("service-node-port-range", written) if settings.port_range(written)

# Rancher turns most switches into booleans, but hands these on as they are written.
_is_well_formed("switch", written) if lower(written) in {"0", "1", "f", "false", "t", "true"}

_is_well_formed("system-default-registry", written) if not regex.match(`://|\s`, written)

_networks(edit) := {_error(why, summary, why, fix) | some [summary, why, fix] in networks.faults(edit)}

_pairs(edit) := {_error(
	entry,
	$"RKE2 stops: {edit.key} has a malformed item",
	$"RKE2 does not start with \"{entry}\" in {edit.key}",
	$"Write each item like {example}.",
) |
	[pattern, example] := _pair_forms[edit.key]
	key_edits.is_whole(edit.new)
	some entry in static_pods.entries(edit.new)
	not entry in static_pods.entries(edit.old)
	not regex.match(pattern, entry)
}

_pair_forms := {
	static_pods.limits_key: ["=", "kube-apiserver-memory=4Gi"],
	static_pods.requests_key: ["=", "kube-apiserver-cpu=500m"],
	static_pods.probes_key: [`^[^=]*=\+?\d+$`, "etcd-startup-failure-threshold=30"],
}

_limits(edit) := {_error(
	[name, limit, request],
	$"a static pod stops: the limit on {name} is below its request",
	$"the kubelet refuses a pod whose limit on {name}, {limit}, is below its request, {request}",
	$"Raise the limit, or lower the request in {static_pods.requests_key}.",
) |
	edit.key == _edited_resources(edit)
	some [name, limit, request] in (static_pods.limits_below_requests(edit.after) - static_pods.limits_below_requests(edit.before))
}

# Where both settings are edited, the finding is about the limits.
_edited_resources(edit) := static_pods.requests_key if {
	edit.before[static_pods.limits_key] == edit.after[static_pods.limits_key]
} else := static_pods.limits_key

_mounts(edit) := {_error(
	item,
	$"{pod} stops: a mount hides its program",
	$"{pod} does not start, since the mount {item} hides its program",
	"Mount the host's path at a place of its own.",
) |
	endswith(edit.key, "-extra-mount")
	pod := trim_suffix(edit.key, "-extra-mount")
	some item in (key_edits.items(edit.new) - key_edits.items(edit.old))
	static_pods.hides_program(item)
}

_components(change, edit) := {_error(
	true,
	$"no server runs {component}",
	$"with {edit.key}, no server runs {component}, so {consequence}",
	$"Remove {edit.key}. Rancher leaves components out by the roles of each pool.",
) |
	[component, consequence] := _control_plane[edit.key]
	edit.group == "sure"
	key_edits.switches_on(edit)
	_is_needed(change, edit)
}

_control_plane := {
	"disable-apiserver": ["the API server", "nothing can reach the cluster"],
	"disable-controller-manager": ["the controller manager", "no pod is made or replaced"],
	"disable-etcd": ["etcd", "the cluster has nowhere to keep its state"],
	"disable-scheduler": ["the scheduler", "new pods stay pending"],
}

_is_needed(_, edit) if edit.key != "disable-etcd"

# A selector may pick servers that have no etcd role.
_is_needed(change, edit) if {
	not edit.after["datastore-endpoint"]
	key_edits.is_on(settings.effective(change, "after", "disable-etcd")[0].value)
}

# The CIS profile on the servers has a finding of its own, which covers all of these.
_preparation(change, edit) := {object.union(_needs(edit), {"severity": "warning", "loses": "unprepared"}) |
	change.action == "update"
	not rke2.uses_cis(edit.before)
	not _servers_get_cis(change)
}

_servers_get_cis(change) if {
	rke2.uses_cis(settings.on_servers(change, "after", "possible"))
	not rke2.uses_cis(settings.on_servers(change, "before", "possible"))
}

_needs(edit) := {
	"summary": "gets protect-kernel-defaults, which stops nodes that are not prepared",
	"why": "with protect-kernel-defaults, a kubelet starts only if its node has the kernel settings that it expects",
	"fix": "Set vm.overcommit_memory=1, vm.panic_on_oom=0, kernel.panic=10 and kernel.panic_on_oops=1 for good on every node first.",
} if {
	edit.key == "protect-kernel-defaults"
	key_edits.switches_on(edit)
	not rke2.uses_cis(edit.after)
} else := {
	"summary": "its workers get the CIS profile, which stops those that are not prepared",
	"why": "with the CIS profile, a worker starts only if it has the kernel settings that RKE2 expects",
	"fix": "Apply RKE2's CIS kernel settings on those nodes first.",
} if {
	[edit.key, edit.new] == ["profile", "cis"]
} else := {
	"summary": "gets the etcd profile, which stops servers that are not prepared",
	"why": "with the etcd profile, a server starts only if it has an etcd user and group",
	"fix": "Add the etcd user and group on the servers first.",
} if {
	[edit.key, edit.new] == ["profile", "etcd"]
	edit.group in settings.readings
}
