# METADATA
# title: A cluster is restored from an etcd snapshot
# description: |
#   Adding `etcd_snapshot_restore`, or changing any of its three fields, starts a restore. The
#   cluster is down while it runs, and every object written since the snapshot is lost. Removing the
#   block does nothing.
# custom:
#   fix: If no restore is meant, undo the change to `etcd_snapshot_restore`. If one is, take a fresh snapshot first.
#   basis: |
#     A real server accepted the change that starts a restore. What the cluster then does rests on reading Rancher's
#     source.
#   triggers:
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.etcd_snapshot_restore]
package cattleguard.rules["etcd-restore"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.error("destroys", change, {
	"attribute": "rke_config.etcd_snapshot_restore",
	"summary": $"goes back to etcd snapshot {restore.name}",
	"message": $"Destroys all that was written to cluster {changes.name(change)} since etcd snapshot {restore.name}, by restoring it.",
	"fix": "If no restore is meant, undo the change to etcd_snapshot_restore. If one is, take a fresh snapshot first.",
	"cause": "restore",
	"size": result.whole_cluster,
	"loses": restore,
}) if {
	some change in input.selected
	restore := change.after.rke_config[0].etcd_snapshot_restore[0]
	value.text(restore, "name") != ""
	some field in ["name", "generation", "restore_rke_config"]
	path := $"rke_config.etcd_snapshot_restore.{field}"
	change.changed[path]
	not changes.hidden(change, path)
}
