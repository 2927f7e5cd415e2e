# RKE2 and K3s clusters. The keys of their YAML strings are in machine-settings.yaml, their pools in pools.yaml, and their agents in agents.yaml.
types: [rancher2_cluster_v2]
attributes:
  "{name,fleet_namespace}": {effect: none, text: "A new value replaces the cluster."}
  "{cluster_v1_id,kube_config,cluster_registration_token}": {effect: none, idle: true, text: "Rancher sets it."}
  labels.*: {effect: none, text: "Fleet sees the new labels, and no GitRepo loses the cluster."}
  kubernetes_version: {effect: restarts, machines: all, text: "Every node restarts on the new version."}
  cloud_credential_secret_name: {effect: none, text: "Only machines that are created or deleted later use it."}
  default_cluster_role_for_project_members: {effect: grants, text: "Later members of a project get this role in the cluster."}
  default_pod_security_admission_configuration_template_name: {effect: restarts, machines: servers, text: "The servers restart with the new Pod Security template."}
  default_pod_security_policy_template_name: {effect: none, text: "Rancher binds another PodSecurityPolicy, and no node restarts."}
  enable_network_policy: {effect: none, text: "Projects are isolated from one another, so pods that call across them lose touch."}
  local_auth_endpoint.enabled: {effect: restarts, machines: servers, text: "The servers restart with the authorized endpoint switched."}
  local_auth_endpoint.{fqdn,ca_certs,use_internal_ca_certs}: {effect: none, text: "It changes only the kubeconfigs that Rancher hands out."}
  agent_env_vars.{name,value}: {effect: restarts, machines: all, text: "The cluster agent is redeployed, and nodes restart for a proxy or RKE2 variable."}

  rke_config.{additional_manifest,chart_values}: {effect: unjudged, content: true, text: "What the manifest or the charts will do with this is not read."}
  rke_config.data_directories.{k8s_distro,provisioning,system_agent}: {effect: unjudged, text: "Rancher refuses to change it on an existing cluster."}
  rke_config.etcd.{disable_snapshots,snapshot_retention,snapshot_schedule_cron}: {effect: restarts, machines: etcd, text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd.s3_config.{bucket,cloud_credential_name,endpoint,endpoint_ca,folder,region,retention,skip_ssl_verify}: {effect: restarts, machines: etcd, text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd_snapshot_create.generation: {effect: none, text: "Adding or changing it takes an etcd snapshot."}
  rke_config.etcd_snapshot_restore.{generation,name,restore_rke_config}: {effect: none, text: "Removing the block does nothing."}
  rke_config.local_auth_endpoint.{ca_certs,enabled,fqdn,use_internal_ca_certs}: {effect: ignored, text: "The provider never sends this block; use the one outside rke_config."}
  rke_config.machine_pool_defaults.hostname_length_limit: {effect: none, text: "Only machines that are created later get it."}
  rke_config.machine_selector_config.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, text: "The nodes whose settings change restart."}
  rke_config.machine_selector_files.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, text: "The nodes whose files change restart."}
  rke_config.machine_selector_files.file_sources.{configmap,secret}.{default_permissions,name,items.dynamic,items.hash,items.key,items.path,items.permissions}: {effect: restarts, machines: all, content: true, text: "The nodes whose files change restart."}
  rke_config.networking.stack_preference: {effect: unjudged, text: "It picks the address family of Rancher's health probes, which must be one that the nodes listen on."}
  rke_config.registries.configs.{auth_config_secret_name,ca_bundle,hostname,insecure,tls_secret_name}: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  rke_config.registries.mirrors.{endpoints,hostname,rewrites.*}: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  rke_config.rotate_certificates.generation: {effect: restarts, machines: all, text: "A new number rotates the certificates, node by node."}
  rke_config.rotate_certificates.services: {effect: none, text: "It does nothing until generation changes."}
  rke_config.upgrade_strategy.{control_plane,worker}_concurrency: {effect: none, text: "It says how many nodes later restarts take at once."}
  rke_config.upgrade_strategy.{control_plane,worker}_drain_options.{delete_empty_dir_data,disable_eviction,enabled,force,grace_period,ignore_daemon_sets,ignore_errors,skip_wait_for_delete_timeout_seconds,timeout}: {effect: none, text: "It says how nodes are drained in later restarts."}
