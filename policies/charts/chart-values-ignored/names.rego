# Tells a chart's name from what has strayed to the top level of chart_values.
package cattleguard.rules["chart-values-ignored"].names

import data.cattleguard.lib.bundled
import data.cattleguard.lib.chart_values
import data.cattleguard.lib.nearest
import data.cattleguard.lib.settings
import data.cattleguard.lib.value

# is_valid is true if Kubernetes takes the key as an object's name.
is_valid(key) if regex.match(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`, key)

is_misplaced(_, key, _) if not is_valid(key)

is_misplaced(_, _, given) if not type_name(given) in {"object", "null"}

is_misplaced(change, key, given) if {
	not given in {null, {}}
	count(owners(change, key)) > 0
	not chart_values.may_be_own(change, key)
}

# owners are the cluster's charts that had the key until now, or that are known to have it.
owners(change, key) := had if {
	had := {chart |
		some chart, values in chart_values.written(change, "before")
		key in object.keys(value.fields({chart: values}, chart))
		not key in object.keys(value.fields(chart_values.written(change, "after"), chart))
	}
	count(had) > 0
} else := {chart |
	some chart, keys in _sections
	key in keys
	bundled.may_run(change, "after", chart)
}

# _sections are the keys of the bundled charts that people set most, and that no chart is likely to be named after.
_sections := {
	"harvester-cloud-provider": {"cloudConfigPath", "global"},
	"rancher-vsphere-cpi": {"vCenter"},
	"rke2-calico": {"felixConfiguration", "installation"},
	"rke2-canal": {"calico", "flannel"},
	"rke2-cilium": {"bpf", "cni", "encryption", "hubble", "ipam", "ipv4", "ipv6", "kubeProxyReplacement", "l2announcements", "operator"},
	"rke2-coredns": {"autoscaler", "nodelocal", "servers"},
	"rke2-flannel": {"flannel"},
	"rke2-ingress-nginx": {"controller", "tcp", "udp"},
	"rke2-traefik": _traefik_sections,
	"traefik": _traefik_sections,
}

_traefik_sections := {"additionalArguments", "deployment", "ports", "providers", "service"}

# meant is the chart of this cluster that a name which no bundled chart has was probably meant to be.
meant(change, name) := chart if {
	charts := bundled.charts[settings.distribution(change.after)]
	not name in (charts | bundled.charts.rke2)
	chart := _resembled(name, charts)
	bundled.may_run(change, "after", chart)
}

_resembled(name, charts) := chart if {
	some chart in charts
	chart in {$"rke2-{name}", $"rancher-{name}"}
} else := "rke2-ingress-nginx" if {
	regex.match(`^(rke2-(ingress|nginx)|(rke2-)?nginx-ingress)$`, name)
} else := chart if {
	regex.match(`^(rke|harvest|rancher-vs)`, name)
	chart := nearest.name(name, charts)
	abs(count(chart) - count(name)) <= 2
}
