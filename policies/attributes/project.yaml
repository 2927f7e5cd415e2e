# Projects.
types: [rancher2_project]
attributes:
  cluster_id: {effect: none, text: "A new value replaces the project."}
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  wait_for_cluster: {effect: none, text: "It only says whether the provider waits."}
  pod_security_policy_template_id: {effect: none, text: "Rancher binds another PodSecurityPolicy."}
  container_resource_limit.{requests_cpu,requests_memory}: {effect: none, text: "Only containers that start later get the default."}
  # At least 10m and 16Mi. Memory that is written as 512 or 512m is bytes or less, and no container starts in that.
  container_resource_limit.limits_cpu: {effect: none, values: '[1-9]\d+m|[1-9][\d.]*|0\.\d?[1-9]\d*|', text: "Only containers that start later get the default."}
  container_resource_limit.limits_memory: {effect: none, values: '(1[6-9]|[2-9]\d|[1-9]\d{2,})Mi?|[1-9][\d.]*[GT]i?|0\.[5-9]\d*Gi?|[1-9]\d{8,}|', text: "Only containers that start later get the default."}
  resource_quota.project_limit.{config_maps,persistent_volume_claims,replication_controllers,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "It limits what the project's namespaces may be given; running pods stay."}
  # With none of these, no pod can start.
  resource_quota.project_limit.{limits_cpu,pods,requests_cpu}: {effect: none, values: '([0.]*[1-9].*)?', text: "It limits what the project's namespaces may be given; running pods stay."}
  resource_quota.project_limit.{limits,requests}_memory: {effect: none, values: '[0.]*[1-9][\d.]*[MGTP]i?|[1-9]\d{7,}|', text: "It limits what the project's namespaces may be given; running pods stay."}
  resource_quota.project_limit.extended.*: {effect: none, text: "It limits what the project's namespaces may be given; running pods stay."}
  resource_quota.namespace_default_limit.extended.*: {effect: none, text: "Namespaces that have a value for it keep theirs."}
  resource_quota.namespace_default_limit.{config_maps,persistent_volume_claims,replication_controllers,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "Namespaces that have a value for it keep theirs."}
  resource_quota.namespace_default_limit.{limits_cpu,pods,requests_cpu}: {effect: none, values: '([0.]*[1-9].*)?', text: "Namespaces that have a value for it keep theirs."}
  resource_quota.namespace_default_limit.{limits,requests}_memory: {effect: none, values: '[0.]*[1-9][\d.]*[MGTP]i?|[1-9]\d{7,}|', text: "Namespaces that have a value for it keep theirs."}
