# Limits and machine types under which too many of a cluster's machines are gone at once.
package cattleguard.rules["safeguard-removed"].rollouts

import data.cattleguard.lib.clusters
import data.cattleguard.lib.edits
import data.cattleguard.lib.pools
import data.cattleguard.lib.text
import data.cattleguard.rules["safeguard-removed"].loss

# restarts leaves out 0 and 100%, which take every node of any cluster, and have a loss of their own.
restarts(change) := {loss.because([path, new], path, "rolling restarts of its workers", consequence)} if {
	path := "rke_config.upgrade_strategy.worker_concurrency"
	[old, new] := [edits.old(change, path), edits.new(change, path)]
	count({old, new} & {"0", "100%"}) == 0
	workers := sum([pool.count |
		some pool in pools.sides(change).after
		pool.roles == {"worker"}
	])
	ceil(_machines(old, workers, 1)) < workers
	ceil(_machines(new, workers, 1)) >= workers
	consequence := $"since a concurrency of {new} takes all {workers} at once"
} else := set()

rebuilds(change) := {loss.because([path, pool.name, limit], path, what, consequence) |
	path := "rke_config.machine_pools.rolling_update.max_unavailable"
	change.changed["rke_config.machine_pools"]
	members := pools.sides(change).after
	some key, pool in members
	some old in edits.old_items(change, "rke_config.machine_pools")
	old.name == key
	some new in edits.new_items(change, "rke_config.machine_pools")
	new.name == key
	limit := _max_unavailable(new)
	not _harm(members, pool, _max_unavailable(old))
	harm := _harm(members, pool, limit)
	what := $"rolling rebuilds of {pool.name}"
	consequence := $"since a max_unavailable of {limit} {harm}"
}

_max_unavailable(pool) := object.get(pool, ["rolling_update", 0, "max_unavailable"], "")

# Cluster API rounds this limit down.
_harm(members, pool, limit) := "can cost etcd its quorum" if {
	"etcd" in pool.roles
	min([floor(_machines(limit, pool.count, 0)), pool.count]) * 2 >= pools.total(members, "etcd")
} else := $"deletes all {pool.count} machines at once" if {
	pool.count > 1
	floor(_machines(limit, pool.count, 0)) >= pool.count
}

# _machines reads a number, or a percentage of `total`.
_machines(limit, total, fallback) := fallback if {
	limit in {"", null}
} else := to_number(limit) if {
	regex.match(`^(0|[1-9]\d{0,8})$`, limit)
} else := (to_number(trim_suffix(limit, "%")) * total) / 100 if {
	regex.match(`^(0|[1-9]\d{0,2})%$`, limit)
}

etcd_on_spot(change) := {loss.with_fix(loss.because(["spot", names], path, "on-demand etcd machines", consequence), fix)} if {
	path := "amazonec2_config.request_spot_instance"
	edits.is_switched_on(change, path)
	names := {$"{pool.name} of cluster {pool.cluster.name}" |
		some pool in clusters.pools_later[change.id]
		"etcd" in pool.roles
	}
	count(names) > 0
	consequence := $"since {text.join(names)} gets spot instances, which AWS can take back together"
	fix := "Ask for spot instances in a machine config that only workers use."
} else := set()
