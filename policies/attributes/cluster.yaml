# Imported and hosted clusters. Of an RKE1 cluster's rke_config, only what a rule judges is classed.
types: [rancher2_cluster]
attributes:
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  "{ca_cert,cluster_registration_token,default_project_id,driver,enable_cluster_istio,istio_enabled,kube_config,system_project_id}": {effect: none, idle: true, text: "Rancher sets it."}
  labels.*: {effect: none, text: "Fleet sees the new labels, and no GitRepo loses the cluster."}
  windows_prefered_cluster: {effect: none, text: "A new value replaces the cluster."}
  # Other variables can change the agent's server, or the CA that it trusts.
  agent_env_vars.name: {effect: none, values: '(?i)(containerd_)?(https?|no)_proxy|TZ', text: "The cluster agent is redeployed; no node restarts."}
  agent_env_vars.value: {effect: none, values: '.+', text: "The cluster agent is redeployed; no node restarts."}
  "{desired_agent_image,desired_auth_image,imported_config.private_registry_url}": {effect: unjudged, text: "It says which image runs as Rancher's agent, with every right in the cluster."}
  cluster_auth_endpoint.{ca_certs,fqdn}: {effect: none, text: "It changes only the kubeconfigs that Rancher hands out."}
  cluster_auth_endpoint.enabled: {effect: none, text: "Rancher offers the authorized endpoint, which the cluster's API server must be set up for."}
  enable_network_policy: {effect: revokes, text: "Projects are isolated from one another, so pods that call across them lose touch."}
  fleet_workspace_name: {effect: none, text: "The cluster gets what the new workspace's GitRepos deploy."}
  docker_root_dir: {effect: unjudged, text: "It must match where the nodes keep their containers."}
  default_pod_security_{admission_configuration_template_name,policy_template_id}: {effect: none, text: "Rancher enforces it only on an RKE1 cluster."}
  cluster_template_{id,revision_id}: {effect: restarts, machines: all, text: "The cluster is set up again from the revision."}
  cluster_template_answers.{cluster_id,project_id,values.*}: {effect: unjudged, text: "An answer can set any part of the cluster."}
  cluster_template_questions.{default,required,type,variable}: {effect: none, text: "Rancher copies it from the revision."}

  "{rke2_config,k3s_config}.version": {effect: restarts, machines: all, text: "Every node restarts on the new version."}
  "{rke2_config,k3s_config}.upgrade_strategy.drain_{server,worker}_nodes": {effect: none, text: "It says how later upgrades go."}
  # The servers of an imported cluster hold etcd, so two at once can cost its quorum.
  "{rke2_config,k3s_config}.upgrade_strategy.server_concurrency": {effect: none, values: '1', text: "It says how later upgrades go."}
  "{rke2_config,k3s_config}.upgrade_strategy.worker_concurrency": {effect: none, range: [1, 5], text: "It says how later upgrades go."}

  rke_config.kubernetes_version: {effect: restarts, machines: all, text: "Every node restarts on the new version."}
  rke_config.{nodes,nodes.address,nodes.role}: {effect: none, text: "A node is added, or gains a role."}
  rke_config.services.kube_api.{admission_configuration.*,audit_log.enabled,event_rate_limit.enabled,secrets_encryption_config.enabled,pod_security_policy}: {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
