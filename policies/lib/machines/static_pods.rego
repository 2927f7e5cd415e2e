# Reads the settings that shape RKE2's static pods: their resources, probes and extra mounts.
package cattleguard.lib.static_pods

import data.cattleguard.lib.index
import data.cattleguard.lib.options
import data.cattleguard.lib.quantity
import data.cattleguard.lib.settings

requests_key := "control-plane-resource-requests"

limits_key := "control-plane-resource-limits"

probes_key := "control-plane-probe-configuration"

# default_requests has every name that the two resource settings take.
default_requests := {
	"cloud-controller-manager-cpu": "100m", "cloud-controller-manager-memory": "128Mi",
	"etcd-cpu": "200m", "etcd-memory": "512Mi",
	"kube-apiserver-cpu": "250m", "kube-apiserver-memory": "1024Mi",
	"kube-controller-manager-cpu": "200m", "kube-controller-manager-memory": "256Mi",
	"kube-proxy-cpu": "250m", "kube-proxy-memory": "128Mi",
	"kube-scheduler-cpu": "100m", "kube-scheduler-memory": "128Mi",
}

probe_names := {$"{pod}-{probe}-{field}" |
	some pod in options.static_pods
	some probe in ["liveness", "readiness", "startup"]
	some field in ["failure-threshold", "initial-delay-seconds", "period-seconds", "timeout-seconds"]
}

# pair splits NAME=VALUE. It is undefined without the sign.
pair(item) := [name, given] if {
	[_, name, given] := regex.find_all_string_submatch_n(`(?s)^([^=]*)=(.*)`, item, 1)[0]
}

# entries lists a setting's items as RKE2 splits them, with any spaces left in.
entries(setting) := [entry |
	some item in settings.as_list(setting)
	is_string(item)
	some entry in split(item, ",")
]

_assigned(config, key) := index.unique_last([pair(entry) | some entry in entries(object.get(config, key, null))])

# limits_below_requests gives each resource whose limit makes its pod invalid, with the limit and the request.
limits_below_requests(config) := {[name, limit, request] |
	not _has_unknown_request(config)
	some name, limit in _assigned(config, limits_key)
	request := object.get(_assigned(config, requests_key), name, default_requests[name])
	quantity.amount(limit) < quantity.amount(request)
}

_has_unknown_request(config) if "(unknown)" in settings.as_list(config[requests_key])

# mount reads SOURCE:TARGET, and what may follow. It is undefined for a mount that RKE2 skips.
mount(item) := {"source": _without_slash(parts[0]), "target": _without_slash(parts[1])} if {
	regex.match(`(?i)^[^:]*:[^:]*(:r[ow]|:[^:]*:[^:]*)?$`, item)
	parts := split(item, ":")
}

_without_slash(path) := regex.replace(path, `(.)/+$`, "$1")

# hides_program is true for a mount over the folder that has the component's program.
hides_program(item) if mount(item).target in {"/", "/usr", "/usr/local", "/usr/local/bin"}

# exposes_host is true for a mount of a host path that gives control of the node, or all of its secrets.
exposes_host(item) if regex.match(_powerful_paths, mount(item).source)

_powerful_paths := concat("|", [
	`^/(boot|dev|etc|home|proc|root|run|sys|usr|var|var/lib|var/run)?$`,
	`^/(root|home/[^/]+)/\.ssh(/|$)|^/etc/(shadow|ssh|sudoers|cron|systemd)`,
	`^/(etc/rancher(/rke2)?|var/lib/kubelet(/pods)?|var/lib/rancher(/rke2(/agent|/server)?)?)$`,
	`^(/var)?/run/(k3s|.*(containerd|docker|crio)(\.sock)?)$`,
])
