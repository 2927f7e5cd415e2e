# AKS clusters.
types: [rancher2_cluster]
under: [aks_config_v2]
attributes:
  cloud_credential_id: {effect: none, values: '.+', text: "Later calls to Azure use it."}
  # Rancher sends the credential there, so only Microsoft's own clouds count.
  "{auth_base_url,base_url}": {effect: none, values: '(https://(login\.microsoftonline\.(com|us)|management\.(azure\.com|usgovcloudapi\.net)|(login|management)\.chinacloudapi\.cn)/?)?', text: "Later calls to Azure use it."}
  kubernetes_version: {effect: none, text: "Azure upgrades the control plane; node pools have a version of their own."}
  tags.*: {effect: none, text: "Only the tags in Azure change."}
  dns_prefix: {effect: none, text: "A new value replaces the cluster."}
  "{monitoring,log_analytics_workspace_group,log_analytics_workspace_name}": {effect: none, text: "It says where Azure keeps the cluster's logs."}
  "{authorized_ip_ranges,http_application_routing}": {effect: unjudged, text: "It says who can reach the cluster."}
  "{imported,name,resource_group,resource_location,node_resource_group,linux_admin_username,linux_ssh_public_key,private_cluster}": {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  "{load_balancer_sku,outbound_type,subnet,virtual_network,virtual_network_resource_group}": {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  network_{dns_service_ip,docker_bridge_cidr,plugin,pod_cidr,policy,service_cidr}: {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  node_pools: {effect: none, text: "A node pool is added, or an empty one goes."}
  node_pools.name: {effect: none, text: "A new name makes a new node pool."}
  node_pools.count: {effect: none, text: "A higher count adds machines. AKS ignores the count of a pool that scales itself."}
  node_pools.{enable_auto_scaling,min_count,max_surge}: {effect: none, text: "Only the pool's scaling settings change."}
  node_pools.max_count: {effect: none, rising: true, text: "It says how far the pool may grow; nodes above a lower limit may go."}
  node_pools.orchestrator_version: {effect: none, text: "No running node is replaced for it."}
  node_pools.{labels.*,taints,mode}: {effect: unjudged, text: "It changes which pods the pool's nodes take."}
  node_pools.{availability_zones,max_pods,os_disk_size_gb,os_disk_type,os_type,vm_size}: {effect: unjudged, text: "It is meant to be set once, when the pool is made."}
