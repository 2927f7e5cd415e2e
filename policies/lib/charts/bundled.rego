# Says which of the charts that RKE2 and K3s bring with them a cluster runs.
package cattleguard.lib.bundled

import data.cattleguard.lib.cloud_providers
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.options
import data.cattleguard.lib.release
import data.cattleguard.lib.settings
import data.cattleguard.lib.version

# charts are the Helm charts of each distribution. K3s installs the rest of what it brings from plain manifests.
charts := {"rke2": options.charts.rke2, "k3s": {"traefik", "traefik-crd"}}

# may_run is true for a chart of the cluster's distribution, unless the plan shows that the cluster lacks it.
may_run(change, side, chart) if {
	chart in charts[settings.distribution(change[side])]
	not absence(change, side, chart)
}

# absence says why a cluster does not run one of the distributions' charts. It is undefined if the cluster may run it.
absence(change, side, chart) := "K3s does not have this chart of RKE2" if {
	contains(release.version(change, side), "k3s")
	chart in charts.rke2
} else := "K3s does not install it with Helm" if {
	contains(release.version(change, side), "k3s")
	chart in (options.charts.k3s - charts.k3s)
	not chart in setting(change, side, "disable")
} else := "the setting disable lists it" if {
	chart in charts.rke2
	chart in setting(change, side, "disable")
} else := "the setting disable lists traefik" if {
	contains(release.version(change, side), "k3s")
	chart in charts.k3s
	"traefik" in setting(change, side, "disable")
} else := why if {
	contains(release.version(change, side), "rke2")
	why := _not_chosen(change, side, chart)
}

_not_chosen(change, side, chart) := $"its cni is {concat(", ", plugins)}" if {
	[_, plugin] := regex.find_all_string_submatch_n(`^rke2-(calico|canal|cilium|flannel|multus)(?:-crd)?$`, chart, 1)[0]
	plugins := network_plugins(change, side)
	not plugin in plugins
} else := $"its ingress controller is {concat(", ", controllers)}" if {
	[_, controller] := regex.find_all_string_submatch_n(`^rke2-(ingress-nginx|traefik)(?:-crd)?$`, chart, 1)[0]
	controllers := _ingress_controllers(change, side)
	not controller in controllers
} else := $"its cloud-provider-name is not {provider}" if {
	some provider, brought in cloud_providers.charts
	chart in brought
	not provider in {name | some name in setting(change, side, "cloud-provider-name")}
	setting(change, side, "cloud-provider-name")
}

network_plugins(change, side) := setting(change, side, "cni")

# From 1.36 a new cluster gets Traefik, and an upgraded one keeps what it had, so the default is undefined.
_ingress_controllers(change, side) := listed if {
	listed := setting(change, side, "ingress-controller")
	count(listed) > 0
} else := ["ingress-nginx"] if {
	setting(change, side, "ingress-controller") == []
	version.parts(release.version(change, side)) < [1, 36]
}

# setting lists the words of a machine setting on the servers, or of its default. It is undefined where they cannot be read.
setting(change, side, key) := settings.words(written) if {
	not null in settings.documents(change, side)
	config := object.union(settings.defaults[settings.distribution(change[side])], settings.on_servers(change, side, "possible"))
	written := object.get(config, key, null)
	key_edits.is_whole(written)
}
