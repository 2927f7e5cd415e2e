# RKE1 node pools.
types: [rancher2_node_pool]
attributes:
  "{cluster_id,name}": {effect: none, text: "A new value replaces the pool."}
  quantity: {effect: none, text: "Machines are added."}
  "{etcd,control_plane,worker}": {effect: restarts, machines: pool, text: "The pool's nodes are set up again in their new roles."}
  "{node_template_id,hostname_prefix,drain_before_delete}": {effect: none, text: "Only machines that are created or deleted later use it."}
  # Under two minutes, a machine that only reboots is deleted.
  delete_not_ready_after_secs: {effect: none, range: [120, 604800], text: "It says when an unhealthy machine is replaced."}
  node_taints.{effect,key,time_added,value}: {effect: unjudged, text: "Rancher puts the taints on the pool's nodes, which may evict pods."}
