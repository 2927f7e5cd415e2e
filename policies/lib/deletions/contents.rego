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
	"cronjobs": "cron job",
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

# in_brief counts a namespace's volume claims. It does not count workloads and pods, which differ from cluster to cluster.
in_brief(cluster, namespace) := text.plural(count(claims), "volume claim") if {
	claims := of(cluster, namespace).claims
} else := "all that runs in it"

total(cluster, namespace) := sum([count(labels) | some labels in of(cluster, namespace)])

# lasting is what a namespace holds, less the pods, whose names change.
lasting(cluster, namespace) := object.remove(of(cluster, namespace), ["pods"])

# lasting_by_noun is the same in the words that the first release's fingerprints hold.
lasting_by_noun(cluster, namespace) := {_kinds[lookup]: labels |
	some lookup, labels in object.remove(lasting(cluster, namespace), ["cronjobs"])
}

# claims_in gives the ids of a namespace's volume claims.
claims_in(cluster, namespace) := {concat("/", [namespace, split(label, " ")[0]]) | some label in of(cluster, namespace).claims}

# fates says, of the claims whose volume can be read, whether deleting them deletes their data.
fates(cluster, claim_ids) := sort({$"the data of {text.join(names)} {_fates[policy]}" | some policy, names in by_policy}) if {
	by_policy := index.group({[volume.spec.persistentVolumeReclaimPolicy, claim.metadata.name] |
		some id in claim_ids
		claim := live.inside("claims", cluster)[id]
		volume := live.inside("volumes", cluster)[claim.spec.volumeName]
	})
}

_fates := {"Delete": "is deleted too", "Recycle": "is deleted too", "Retain": "is kept, in a released volume"}

# known is true if the lists that the first release read are whole.
known(cluster) if {
	every lookup, _ in object.remove(_kinds, ["cronjobs"]) {
		live.whole($"{lookup}/{cluster}")
	}
}
