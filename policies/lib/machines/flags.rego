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
#   has_table     false if nothing is known of the component's flags at that version
#   table_minor   the minor version by which that table goes: 32 for Kubernetes 1.32, and 5 for etcd 3.5
#   faults        what the tables have against the flags; internal/component/review.go describes one
#   doubtful      the flags of which the tables cannot tell
#   complete      false if an item cannot be read, so that a flag which seems to be missing may be there
#   runs          false if the settings switch the component off
#
# A value can hold "(unknown)" or a secret's digest.
package cattleguard.lib.flags

import data.cattleguard.lib.settings
import data.cattleguard.lib.text

# lists has each list that some machines get, for the side "before" or "after". Each component has one whose
# machines are [], even if it is empty, unless that list cannot be read at all.
lists(change, side) := change.flags[side] if {
	change.settings[side].selectors == []
} else := [list |
	some list in change.flags[side]
	not _misses_servers(change, side, list)
]

_misses_servers(change, side, list) if {
	list.machines != []
	not list.component in {"kubelet", "kube-proxy", "etcd"}
	not list.machines in {selector.machines | some selector in settings.server_selectors(change, side, "possible")}
}

# judged has the lists that a change leaves, of the components that run and have a table.
judged(change) := [list |
	some list in lists(change, "after")
	list.runs
	list.has_table
	count(list.given) + count(list.faults) > 0
]

# earlier has the lists that a list's machines may have had before an update.
earlier(change, list) := [old |
	change.action == "update"
	some old in lists(change, "before")
	old.component == list.component
	old.machines in {[], list.machines}
	old.runs
]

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

# attribute is the path at which a plan shows an edit of the flag. An item with no name has the path of its list.
attribute(list, name) := list.path if {
	name == ""
} else := $"{list.path}.{name}"

# ignored_kinds are the faults with which a component still starts.
ignored_kinds := {"ignored-key", "ignored-form"}

# subject quotes a name that is empty or has spaces, which would otherwise not show.
subject(fault) := fault.subject if {
	regex.match(`^\S+$`, fault.subject)
} else := text.quote(fault.subject)

# fix_for_unknown says what to do about a name that a table lacks.
fix_for_unknown(list, fault) := $"Take {fault.subject} out of {_holder(list, fault)}." if {
	_is_gone(fault)
} else := $"Take {fault.subject} out of {_holder(list, fault)} until the cluster has {fault.arrives}." if {
	fault.arrives != ""
} else := $"Move {fault.subject} to {keys}: it is a flag of {text.join(owners)}." if {
	count(fault.owners) > 0
	owners := [title | some component, title in titles; component in fault.owners]
	keys := concat(" or ", [$"{owner}-arg" | some owner in fault.owners])
} else := $"Write {fault.nearest}, which is the nearest real name, or take {subject(fault)} out of {_holder(list, fault)}." if {
	fault.nearest != ""
} else := $"Take {subject(fault)} out of {_holder(list, fault)}."

_holder(list, fault) := $"{list.component}-arg" if {
	fault.table == list.component
} else := $"{fault.flag} in {list.component}-arg"

_is_gone(fault) if fault.since != ""

_is_gone(fault) if fault.retired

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
