# Nodes that are no longer drained, or are drained with less care.
package cattleguard.rules["safeguard-removed"].draining

import data.cattleguard.lib.edits
import data.cattleguard.lib.pools
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.rules["safeguard-removed"].loss

_tiers := {
	"rke_config.upgrade_strategy.control_plane_drain_options": "servers",
	"rke_config.upgrade_strategy.worker_drain_options": "workers",
}

_switches := {
	"rke_config.upgrade_strategy.control_plane_drain_options.enabled": "servers",
	"rke_config.upgrade_strategy.worker_drain_options.enabled": "workers",
	"k3s_config.upgrade_strategy.drain_server_nodes": "servers",
	"k3s_config.upgrade_strategy.drain_worker_nodes": "workers",
	"rke2_config.upgrade_strategy.drain_server_nodes": "servers",
	"rke2_config.upgrade_strategy.drain_worker_nodes": "workers",
}

before_restarts(change) := {loss.because(["draining", paths], min(paths), what, "so their pods stay on them during upgrades")} if {
	paths := {path |
		some path, _ in _switches
		edits.is_switched_off(change, path)
		_is_the_authors(change, path)
	}
	count(paths) > 0
	what := $"the draining of its {text.join({_switches[path] | some path in paths})}"
} else := set()

before_deletions(change) := {loss.because(["drain_before_delete", names], path, what, consequence)} if {
	both := pools.sides(change)
	names := {old.name |
		some key, old in both.before
		old.drain == true
		both.after[key].drain == false
	}
	count(names) > 0
	path := _deletion_switch(change)
	_is_the_authors(change, path)
	what := $"the draining of {summaries.list(names)}"
	consequence := "so machines are deleted with their pods running, whatever the disruption budgets say"
} else := set()

_deletion_switch(change) := "drain_before_delete" if {
	change.type == "rancher2_node_pool"
} else := "rke_config.machine_pools.drain_before_delete"

care(change) := {lost |
	some option, row in _options
	blocks := {block |
		some block, _ in _tiers
		_drains_with(edits.new_items(change, block), option, row.unsafe)
		not _drains_with(edits.old_items(change, block), option, row.unsafe)
		_is_the_authors(change, $"{block}.{option}")
	}
	count(blocks) > 0
	nodes := text.join({_tiers[block] | some block in blocks})
	lost := loss.because([option, blocks], $"{min(blocks)}.{option}", row.loses, $"since {row.because} on its {nodes}")
}

_options := {
	"disable_eviction": {"unsafe": true, "loses": "disruption budgets in drains", "because": "disable_eviction deletes pods outright"},
	"force": {"unsafe": true, "loses": "unmanaged pods in drains", "because": "force deletes pods that no controller brings back"},
	"ignore_daemon_sets": {"unsafe": false, "loses": "drains that can finish", "because": "any DaemonSet's pod now stops a drain"},
}

_drains_with(blocks, option, setting) if {
	blocks[0].enabled == true
	blocks[0][option] == setting
}

# set-in-rancher-erased reports what an RKE2 or K3s cluster had from outside Terraform.
_is_the_authors(change, path) if not change.drifted[path]

_is_the_authors(change, _) if change.type != "rancher2_cluster_v2"
