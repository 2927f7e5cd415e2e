# Namespaces.
types: [rancher2_namespace]
attributes:
  name: {effect: none, text: "A new value replaces the namespace."}
  project_id: {effect: grants, text: "The namespace moves, and gets its new project's members in place of the old one's."}
  description: {effect: none, text: "Only the text that Rancher shows changes."}
  wait_for_cluster: {effect: none, text: "It only says whether the provider waits."}
  labels.kubernetes.io/metadata.name: {effect: none, idle: true, text: "Kubernetes sets this label itself."}
  labels.pod-security.kubernetes.io/*: {effect: none, text: "Pod Security applies to pods that start later."}
  container_resource_limit.{requests_cpu,requests_memory}: {effect: none, text: "Only containers that start later get the default."}
  # At least 10m and 16Mi. Memory that is written as 512 or 512m is bytes or less, and no container starts in that.
  container_resource_limit.limits_cpu: {effect: none, values: '[1-9]\d+m|[1-9][\d.]*|0\.\d?[1-9]\d*|', text: "Only containers that start later get the default."}
  container_resource_limit.limits_memory: {effect: none, values: '(1[6-9]|[2-9]\d|[1-9]\d{2,})Mi?|[1-9][\d.]*[GT]i?|0\.[5-9]\d*Gi?|[1-9]\d{8,}|', text: "Only containers that start later get the default."}
  resource_quota.limit.{config_maps,persistent_volume_claims,replication_controllers,requests_storage,secrets,services,services_load_balancers,services_node_ports}: {effect: none, text: "It limits what is created later; running pods stay."}
  # With none of these, no pod can start.
  resource_quota.limit.{limits_cpu,pods,requests_cpu}: {effect: none, values: '([0.]*[1-9].*)?', text: "It limits what is created later; running pods stay."}
  resource_quota.limit.{limits,requests}_memory: {effect: none, values: '[0.]*[1-9][\d.]*[MGTP]i?|[1-9]\d{7,}|', text: "It limits what is created later; running pods stay."}
  "{labels,annotations}.{istio-injection,istio.io/*,linkerd.io/inject}": {effect: unjudged, text: "It says whether later pods join the service mesh, which may be what secures their traffic."}
  annotations.scheduler.alpha.kubernetes.io/*: {effect: unjudged, text: "It can say which nodes the namespace's pods may run on."}
