# The ordinary edits of machine settings, where a row's bounds cannot serve: for a list, which has old items and new ones,
# and for a key whose row the release or the distribution replaces. Any other edit is not judged, unless a finding names it.
package cattleguard.account.ordinary

import data.cattleguard.lib.cloud_providers
import data.cattleguard.lib.key_edits
import data.cattleguard.lib.options
import data.cattleguard.lib.quantity
import data.cattleguard.lib.settings
import data.cattleguard.lib.static_pods

# holds is true if every group of machines gets an ordinary edit of the key.
default holds(_, _) := false

holds(change, key) if {
	not null in settings.documents(change, "after")
	_is_readable(change, key)
	_is_classed(key)
	every edit in key_edits.of(change) {
		_is_ordinary_for(change, key, edit)
	}
}

# is_in_doubt is true for a key whose row would hold, though the edit is not ordinary.
is_in_doubt(change, key) if {
	regex.match(_read_here, key)
	not holds(change, key)
}

_read_here := `^(tls-san|disable|cloud-provider-name|control-plane-resource-.*|.*-extra-(env|mount))$`

_is_classed(key) if regex.match(_read_here, key)

_is_classed(key) if key in (object.keys(_values) | {static_pods.probes_key})

_is_readable(_, "tls-san")

_is_readable(change, key) if {
	every setting in settings.values_of(change, "after", key) {
		key_edits.is_whole(setting)
	}
}

_is_ordinary_for(_, key, edit) if edit.key != key

_is_ordinary_for(change, key, edit) if {
	edit.key == key
	_is_ordinary(change, edit)
}

_is_ordinary(_, edit) if regex.match($"^(?:{_values[edit.key]})$", concat(",", settings.words(edit.new)))

# A name that is not known yet is harmless, unless it takes the place of another.
_is_ordinary(_, edit) if {
	edit.key == "tls-san"
	count(key_edits.removed(edit)) == 0
}

_is_ordinary(_, edit) if {
	edit.key == "disable"
	known := options.charts[edit.distribution] - {"rke2-kube-proxy", "rke2-traefik-crd"}
	count(key_edits.added(edit) - (known - key_edits.network_charts(edit))) == 0
}

_is_ordinary(change, edit) if {
	edit.key == "cloud-provider-name"
	cloud_providers.is_complete(change, edit.after)
}

# Nothing shows whether a component still reads a variable or a mount that goes.
_is_ordinary(_, edit) if {
	count(key_edits.items(edit.old) - key_edits.items(edit.new)) == 0
	pattern := _items[regex.replace(edit.key, `^.*-extra-`, "")]
	every item in key_edits.items(edit.new) - key_edits.items(edit.old) {
		regex.match(pattern, item)
	}
}

_is_ordinary(_, edit) if {
	startswith(edit.key, "control-plane-")
	every entry in key_edits.added(edit) {
		_is_within_reason(edit.key, static_pods.pair(entry))
	}
}

# A mount is ordinary if it lands in a folder for data or settings, and covers none that the component brings or gets.
_items := {
	"env": `^(TZ|AWS_REGION|AWS_DEFAULT_REGION)=`,
	"mount": `(?i)^/[^:]+:/(etc/[^:]+|(data|mnt|opt|srv|var/log)(/[^:]*)?)(:r[ow])?$`,
}

# A request above this may not fit on a server. A limit below the default request starves the component.
_is_within_reason(key, [name, given]) if {
	key == static_pods.requests_key
	quantity.amount(given) > 0
	quantity.amount(given) <= quantity.amount({true: "4", false: "16Gi"}[endswith(name, "-cpu")])
}

_is_within_reason(key, [name, given]) if {
	key == static_pods.limits_key
	quantity.amount(given) >= quantity.amount(static_pods.default_requests[name])
}

# A probe may be more patient than it is by default.
_is_within_reason(key, [name, given]) if {
	key == static_pods.probes_key
	regex.match(`^[1-9]\d{0,2}$`, given)
	some ending, least in _probe_defaults
	endswith(name, ending)
	to_number(given) >= least
}

_probe_defaults := {
	"initial-delay-seconds": 10, "timeout-seconds": 15, "period-seconds": 10,
	"liveness-failure-threshold": 8, "readiness-failure-threshold": 3, "startup-failure-threshold": 24,
}

# The new values that are ordinary, with "" for none or false. For some of them a rule looks at the old value too.
_values := {
	"disable-apiserver": "",
	"disable-controller-manager": "",
	"disable-etcd": "",
	"disable-helm-controller": "true|",
	"etcd-disable-snapshots": "",
	"etcd-s3-insecure": "",
	"etcd-s3-skip-ssl-verify": "",
	"etcd-snapshot-compress": "true|",
	"etcd-snapshot-dir": `(/[\w.-]+)*/?`,
	"etcd-snapshot-name": `[a-z0-9.-]*`,
	"flannel-external-ip": "true|",
	"flannel-ipv6-masq": "true|",
	"ingress-controller": `((ingress-nginx|traefik|none),?)*`,
	"nonroot-devices": "true|",
	"pause-image": `[\w.:/@-]*`,
	"secrets-encryption-provider": "aescbc|secretbox|",
	"snapshotter": "overlayfs|",
	"v": `[0-4]?`,
	"write-kubeconfig-mode": `(0?[46][04]0)?`,
}
