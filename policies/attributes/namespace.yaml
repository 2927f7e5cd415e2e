# Namespaces.
types: [rancher2_namespace]
attributes:
  name: {effect: none, text: "A new value replaces the namespace."}
  project_id: {effect: grants, text: "The namespace moves, and gets its new project's members in place of the old one's."}
  description: {effect: none, text: "Only the text that Rancher shows changes."}
  wait_for_cluster: {effect: none, text: "It only says whether the provider waits."}
  labels.kubernetes.io/metadata.name: {effect: none, idle: true, text: "Kubernetes sets this label itself."}
  labels.pod-security.kubernetes.io/*: {effect: none, text: "Pod Security applies to pods that start later."}
  container_resource_limit.{limits_cpu,limits_memory,requests_cpu,requests_memory}: {effect: none, text: "Only containers that start later get the default."}
  resource_quota.limit.{config_maps,limits_cpu,limits_memory,persistent_volume_claims,pods,replication_controllers,requests_cpu,requests_memory,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "It limits what is created later; running pods stay."}
