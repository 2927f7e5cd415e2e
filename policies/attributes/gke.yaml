# GKE clusters. Up to provider 7.2.0, much of what is set once replaces the cluster.
types: [rancher2_cluster]
under: [gke_config_v2]
attributes:
  google_credential_secret: {effect: none, values: '.+', text: "Later calls to Google use it."}
  kubernetes_version: {effect: none, text: "Google upgrades the control plane; node pools have a version of their own."}
  "{description,labels.*}": {effect: none, text: "Only the cluster's metadata at Google changes."}
  maintenance_window: {effect: none, text: "It says when Google may do later maintenance."}
  "{logging_service,monitoring_service}": {effect: none, text: "It says where Google keeps the cluster's logs and metrics."}
  "{locations,network_policy_enabled}": {effect: unjudged, text: "Google adds, removes or replaces nodes for it."}
  cluster_addons.{horizontal_pod_autoscaling,http_load_balancing,network_policy_config}: {effect: unjudged, text: "It switches an add-on that workloads may need."}
  master_authorized_networks_config.{enabled,cidr_blocks.cidr_block}: {effect: unjudged, text: "It says who can reach the API server, Rancher included."}
  master_authorized_networks_config.cidr_blocks.display_name: {effect: none, text: "Only the text that Google shows changes."}
  "{cluster_ipv4_cidr_block,enable_kubernetes_alpha,imported,name,network,project_id,region,subnetwork,zone}": {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  ip_allocation_policy.{cluster_ipv4_cidr_block,cluster_secondary_range_name,create_subnetwork,node_ipv4_cidr_block,services_ipv4_cidr_block,services_secondary_range_name,subnetwork_name,use_ip_aliases}: {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  private_cluster_config.{enable_private_endpoint,enable_private_nodes,master_ipv4_cidr_block}: {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  node_pools: {effect: none, text: "A node pool is added, or an empty one goes."}
  node_pools.name: {effect: none, text: "A new name makes a new node pool."}
  node_pools.initial_node_count: {effect: none, text: "Machines are added."}
  node_pools.autoscaling.{enabled,min_node_count}: {effect: none, text: "Only the pool's scaling settings change."}
  node_pools.autoscaling.max_node_count: {effect: none, rising: true, text: "It says how far the pool may grow; nodes above a lower limit may go."}
  node_pools.management.{auto_repair,auto_upgrade}: {effect: none, values: 'true', text: "It says what Google may do to the nodes later."}
  node_pools.{version,config.image_type}: {effect: none, text: "No running node is replaced for it."}
  node_pools.{max_pods_constraint,config.disk_size_gb,config.disk_type,config.labels.*,config.local_ssd_count,config.machine_type}: {effect: unjudged, text: "It is meant to be set once, when the pool is made."}
  node_pools.config.{oauth_scopes,preemptible,service_account,tags,taints.effect,taints.key,taints.value}: {effect: unjudged, text: "It is meant to be set once, when the pool is made."}
