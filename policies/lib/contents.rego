# Lists what the namespaces of a cluster hold now.
package cattleguard.lib.contents

import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.text
import data.cattleguard.lib.value

_kinds := {
	"claims": "volume claim",
	"deployments": "deployment",
	"statefulsets": "stateful set",
	"daemonsets": "daemon set",
	"pods": "pod",
	"apps": "app",
}

_index := {place: index.group(held) | some place, held in index.group(_held)}

_held contains [[cluster, item.metadata.namespace], [lookup, $"{item.metadata.name}{size(item)}"]] if {
	some key, list in input.live
	[lookup, cluster] := split(key, "/")
	_kinds[lookup]
	some item in list.items
	not _covered(lookup, item)
}

# A pod with one of these owners is listed through its workload.
_covered("pods", pod) if {
	some owner in pod.metadata.ownerReferences
	owner.kind in {"ReplicaSet", "StatefulSet", "DaemonSet"}
}

# size reads " (50Gi)" for a claim, and "" for anything else.
size(claim) := $" ({storage})" if {
	storage := value.first([
		value.text(claim, ["status", "capacity", "storage"]),
		value.text(claim, ["spec", "resources", "requests", "storage"]),
	])
	storage != ""
} else := ""

# of maps each lookup to the names of its objects in a namespace.
default of(_, _) := {}

of(cluster, namespace) := _index[[cluster, namespace]]

# describe gives one phrase for each kind, as in "volume claim data (5Gi)".
describe(cluster, namespace) := {text.named(_kinds[lookup], labels) | some lookup, labels in of(cluster, namespace)}

total(cluster, namespace) := sum([count(labels) | some labels in of(cluster, namespace)])

# lasting is what a namespace holds, less the pods, whose names change.
lasting(cluster, namespace) := object.remove(of(cluster, namespace), ["pods"])

# lasting_by_noun is the same in the words that the first release's fingerprints hold.
lasting_by_noun(cluster, namespace) := {_kinds[lookup]: labels | some lookup, labels in lasting(cluster, namespace)}

known(cluster) if {
	every lookup, _ in _kinds {
		live.whole($"{lookup}/{cluster}")
	}
}
