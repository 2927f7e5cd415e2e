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
  # The kubelet does not start with most of Kubernetes' own labels, and Rancher reads a machine's roles from its own.
  rke_config.machine_pools.machine_labels.{kubernetes,k8s,cattle,*.kubernetes,*.k8s,*.cattle}.io/*: {effect: restarts, machines: pool, unlisted: true, text: "The pool's nodes restart with the new labels."}
  rke_config.machine_pools.machine_labels.{node.kubernetes.io/*,kubelet.kubernetes.io/*,topology.kubernetes.io/region,topology.kubernetes.io/zone}: {effect: restarts, machines: pool, text: "The pool's nodes restart with the new labels."}
  rke_config.machine_pools.machine_os: {effect: unjudged, text: "It says how the pool's machines are set up, and must match their image."}
  rke_config.machine_pools.{cloud_credential_secret_name,drain_before_delete}: {effect: none, text: "Only machines that are created or deleted later use it."}
  rke_config.machine_pools.hostname_length_limit: {effect: none, values: '0?|[1-5]\d|6[0-3]', text: "Only machines that are created or deleted later use it."}
  # A minute or more, or 0 for no limit. When the time is up, the machine is deleted with the pods that it still has.
  rke_config.machine_pools.node_drain_timeout: {effect: none, values: '0?|[6-9]\d|[1-9]\d{2,}', text: "Only machines that are created or deleted later use it."}
  rke_config.machine_pools.{labels,annotations}.*: {effect: none, text: "Only the machine deployment's metadata changes."}
  rke_config.machine_pools.{labels,annotations}.*.x-k8s.io/*: {effect: unjudged, text: "Cluster API and its autoscaler act on such keys: they can pause the pool, or resize it."}
  rke_config.machine_pools.rolling_update.max_surge: {effect: none, values: '(\d+%?)?', text: "It says how later rebuilds go."}
  # One machine, or a quarter of the pool.
  rke_config.machine_pools.rolling_update.max_unavailable: {effect: none, values: '[01]?|(1?\d|2[0-5])%', text: "It says how later rebuilds go."}
  # A plan does not show what waits, so unpausing is not judged.
  rke_config.machine_pools.paused: {effect: none, values: "true", text: "A paused pool is not rebuilt; unpausing it starts every rebuild that has waited."}
  # With less time, a machine that only reboots, or is still starting, is deleted. With 0, a dead machine stays.
  rke_config.machine_pools.unhealthy_node_timeout_seconds: {effect: none, range: [120, 604800], text: "It says when an unhealthy machine is replaced."}
  rke_config.machine_pools.node_startup_timeout_seconds: {effect: none, range: [300, 604800], text: "It says when an unhealthy machine is replaced."}
  # Three machines, or half of the pool. With more, a network fault has the whole pool replaced.
  rke_config.machine_pools.max_unhealthy: {effect: none, values: '[1-3]|([1-9]|[1-4]\d|50)%', text: "It says when an unhealthy machine is replaced."}
  rke_config.machine_pools.unhealthy_range: {effect: none, values: '\[[01]-[1-3]\]', text: "It says when an unhealthy machine is replaced."}
