# Reads the flags that an RKE2 or K3s cluster gives its components. Go works them out, and each list has:
#
#   component     kubelet, kube-apiserver, kube-controller-manager, kube-scheduler, kube-proxy, etcd or kube-cloud-controller-manager
#   path          the machine setting, such as rke_config.machine_global_config.kubelet-arg
#   machines      the selector's conditions, or [] for the machines that no selector gives a list of their own
#   distribution  rke2 or k3s
#   minor         such as 1.32, or "" while the version is not known
#   given         each flag's values as they were written, in order. A bare flag is "true"
#   effective     each flag's values as the component gets them, with those that the distribution adds
#   defaults      the component's own default for each flag, where its table has one
#   complete      false if an item cannot be read, so that a flag which seems to be missing may be there
#   runs          false if the settings switch the component off
#
# A value can hold "(unknown)" or a secret's digest.
package cattleguard.lib.flags

import data.cattleguard.lib.settings

# lists has each list that some machines get, for the side "before" or "after". Each component has one whose
# machines are [], even if it is empty, unless that list cannot be read at all.
lists(change, side) := [list |
	some list in change.flags[side]
	not _misses_servers(change, side, list)
]

_misses_servers(change, side, list) if {
	list.machines != []
	not list.component in {"kubelet", "kube-proxy", "etcd"}
	not list.machines in {selector.machines | some selector in settings.server_selectors(change, side, "possible")}
}

# last is the value that counts for a flag that takes one value. It is undefined if the flag has none, and no known default.
last(list, name) := array.reverse(list.effective[name])[0] if {
	list.effective[name]
} else := list.defaults[name]

# items are the comma-separated items of all the values that the component gets for a flag.
items(list, name) := [trim_space(item) |
	some written in list.effective[name]
	some item in split(written, ",")
	trim_space(item) != ""
]

# attribute is the path at which a plan shows an edit of the flag.
attribute(list, name) := $"{list.path}.{name}"

# titles name the components in a sentence.
titles := {
	"kube-apiserver": "the API server",
	"kube-controller-manager": "the controller manager",
	"kube-scheduler": "the scheduler",
	"kube-cloud-controller-manager": "the cloud controller manager",
	"kubelet": "the kubelet",
	"kube-proxy": "kube-proxy",
	"etcd": "etcd",
}
