# The machine pools of RKE2 and K3s clusters.
types: [rancher2_cluster_v2]
attributes:
  # Pools are matched by name, so the list itself changes when one is added or removed.
  rke_config.machine_pools: {effect: none, text: "A pool is added, or an empty one goes."}
  rke_config.machine_pools.name: {effect: none, text: "A new name makes a new pool."}
  rke_config.machine_pools.quantity: {effect: none, text: "Machines are added."}
  rke_config.machine_pools.{etcd,control_plane,worker}_role: {effect: restarts, machines: pool, text: "The pool's nodes restart in their new roles."}
  rke_config.machine_pools.machine_config.{kind,name}: {effect: none, text: "A config with the same content rebuilds nothing."}
  rke_config.machine_pools.machine_config.api_version: {effect: none, values: '(rke-machine-config\.cattle\.io/v1)?', text: "It says which API holds the pool's config."}
  rke_config.machine_pools.taints.{effect,key,value}: {effect: restarts, machines: pool, text: "The pool's nodes restart, though only new nodes get the taint."}
  rke_config.machine_pools.machine_labels.*: {effect: restarts, machines: pool, text: "The pool's nodes restart with the new labels."}
  rke_config.machine_pools.machine_os: {effect: unjudged, text: "It says how the pool's machines are set up, and must match their image."}
  rke_config.machine_pools.{cloud_credential_secret_name,drain_before_delete,hostname_length_limit,node_drain_timeout}: {effect: none, text: "Only machines that are created or deleted later use it."}
  rke_config.machine_pools.{labels,annotations}.*: {effect: none, text: "Only the machine deployment's metadata changes."}
  rke_config.machine_pools.rolling_update.{max_surge,max_unavailable}: {effect: none, text: "It says how later rebuilds go."}
  # A plan does not show what waits, so unpausing is not judged.
  rke_config.machine_pools.paused: {effect: none, values: "true", text: "A paused pool is not rebuilt; unpausing it starts every rebuild that has waited."}
  rke_config.machine_pools.{max_unhealthy,node_startup_timeout_seconds,unhealthy_node_timeout_seconds,unhealthy_range}: {effect: none, text: "It says when an unhealthy machine is replaced."}
