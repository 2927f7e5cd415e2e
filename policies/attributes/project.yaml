# Projects.
types: [rancher2_project]
attributes:
  cluster_id: {effect: none, text: "A new value replaces the project."}
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  wait_for_cluster: {effect: none, text: "It only says whether the provider waits."}
  pod_security_policy_template_id: {effect: none, text: "Rancher binds another PodSecurityPolicy."}
  container_resource_limit.{limits_cpu,limits_memory,requests_cpu,requests_memory}: {effect: none, text: "Only containers that start later get the default."}
  resource_quota.project_limit.{config_maps,limits_cpu,limits_memory,persistent_volume_claims,pods,replication_controllers,requests_cpu,requests_memory,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "It limits what the project's namespaces may be given; running pods stay."}
  resource_quota.project_limit.extended.*: {effect: none, text: "It limits what the project's namespaces may be given; running pods stay."}
  resource_quota.namespace_default_limit.extended.*: {effect: none, text: "Namespaces that have a value for it keep theirs."}
  resource_quota.namespace_default_limit.{config_maps,limits_cpu,limits_memory,persistent_volume_claims,pods,replication_controllers,requests_cpu,requests_memory,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "Namespaces that have a value for it keep theirs."}
