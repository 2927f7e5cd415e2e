# The deployments of Rancher's agents, in either kind of cluster.
types: [rancher2_cluster, rancher2_cluster_v2]
under: [cluster_agent_deployment_customization, fleet_agent_deployment_customization]
attributes:
  override_affinity: {effect: none, text: "The agent is redeployed; no node restarts."}
  append_tolerations.{effect,key,operator,seconds,value}: {effect: none, text: "The agent is redeployed; no node restarts."}
  override_resource_requirements.{cpu_limit,cpu_request,memory_limit,memory_request}: {effect: none, text: "The agent is redeployed; no node restarts."}
  scheduling_customization.pod_disruption_budget.{max_unavailable,min_available}: {effect: none, text: "The agent is redeployed; no node restarts."}
  scheduling_customization.priority_class.{preemption_policy,value}: {effect: none, text: "The agent is redeployed; no node restarts."}
