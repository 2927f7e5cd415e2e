# The deployments of Rancher's agents, in either kind of cluster.
types: [rancher2_cluster, rancher2_cluster_v2]
under: [cluster_agent_deployment_customization, fleet_agent_deployment_customization]
attributes:
  # An agent that no node suits does not start, and Rancher loses the cluster.
  override_affinity: {effect: none, content: true, text: "The agent is redeployed; no node restarts."}
  append_tolerations.{key,operator}: {effect: none, values: '.+', text: "The agent is redeployed; no node restarts."}
  append_tolerations.{effect,seconds,value}: {effect: none, text: "The agent is redeployed; no node restarts."}
  # Limits of at least 100m and 256Mi, and requests of at most 2 CPUs and 4Gi.
  override_resource_requirements.cpu_limit: {effect: none, values: '[1-9]\d{2,}m|[1-9][\d.]*|0\.[1-9]\d*|', text: "The agent is redeployed; no node restarts."}
  override_resource_requirements.memory_limit: {effect: none, values: '(25[6-9]|2[6-9]\d|[3-9]\d\d|[1-9]\d{3,})Mi?|[1-9][\d.]*[GT]i?|0\.[5-9]\d*Gi?|[1-9]\d{8,}|', text: "The agent is redeployed; no node restarts."}
  override_resource_requirements.cpu_request: {effect: none, values: '1?\d{1,3}m|2000m|[01](\.\d+)?|2|', text: "The agent is redeployed; no node restarts."}
  override_resource_requirements.memory_request: {effect: none, values: '[1-3]?\d{1,3}Mi?|40\d\dMi?|[0-3](\.\d+)?Gi?|4Gi?|', text: "The agent is redeployed; no node restarts."}
  scheduling_customization.pod_disruption_budget.max_unavailable: {effect: none, text: "The agent is redeployed; no node restarts."}
  # The cluster agent has two pods at most. A budget that needs both stops every drain of their nodes.
  scheduling_customization.pod_disruption_budget.min_available: {effect: none, values: '[01]?|([1-4]?\d|50)%', text: "The agent is redeployed; no node restarts."}
  scheduling_customization.priority_class.preemption_policy: {effect: none, text: "The agent is redeployed; no node restarts."}
  # Below 0, any ordinary pod can push the agent off its node.
  scheduling_customization.priority_class.value: {effect: none, values: '\d*', text: "The agent is redeployed; no node restarts."}
