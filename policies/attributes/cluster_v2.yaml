# RKE2 and K3s clusters. The keys of their YAML strings are in machine-settings.yaml, and their agents in agents.yaml.
types: [rancher2_cluster_v2]
attributes:
  "{name,fleet_namespace}": {effect: none, rules: [cluster-destroyed], text: "A new value replaces the cluster."}
  "{cluster_v1_id,kube_config,cluster_registration_token}": {effect: none, text: "Rancher sets it."}
  labels.*: {effect: none, rules: [fleet-target-lost, set-in-rancher-erased], text: "Fleet sees the new labels, and no GitRepo loses the cluster."}
  kubernetes_version: {effect: restarts, machines: all, rules: [kubernetes-version, setting-cannot-change, upgrade-at-risk], text: "Every node restarts on the new version."}
  cloud_credential_secret_name: {effect: none, text: "Only machines that are created or deleted later use it."}
  default_cluster_role_for_project_members: {effect: grants, text: "Later members of a project get this role in the cluster."}
  default_pod_security_admission_configuration_template_name: {effect: restarts, machines: servers, rules: [admission-weakened, admission-template-refused], text: "The servers restart with the new Pod Security template."}
  default_pod_security_policy_template_name: {effect: none, rules: [admission-weakened], text: "Rancher binds another PodSecurityPolicy, and no node restarts."}
  enable_network_policy: {effect: none, rules: [safeguard-removed], text: "Projects are isolated from one another, so pods that call across them lose touch."}
  local_auth_endpoint.enabled: {effect: restarts, machines: servers, rules: [safeguard-removed], text: "The servers restart with the authorized endpoint switched."}
  local_auth_endpoint.{fqdn,ca_certs}: {effect: none, text: "It changes only the kubeconfigs that Rancher hands out."}
  agent_env_vars.{name,value}: {effect: restarts, machines: all, text: "The cluster agent is redeployed, and nodes restart for a proxy or RKE2 variable."}

  rke_config.{additional_manifest,chart_values}: {effect: none, text: "The manifest is rewritten and its charts are upgraded; no node restarts."}
  rke_config.data_directories.{k8s_distro,provisioning,system_agent}: {effect: unjudged, text: "Rancher refuses to change it on an existing cluster."}
  rke_config.etcd.{disable_snapshots,snapshot_retention,snapshot_schedule_cron}: {effect: restarts, machines: etcd, rules: [safeguard-removed], text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd.s3_config.{bucket,cloud_credential_name,endpoint,endpoint_ca,folder,region,skip_ssl_verify}: {effect: restarts, machines: etcd, rules: [safeguard-removed], text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd_snapshot_create.generation: {effect: none, text: "Adding or changing it takes an etcd snapshot."}
  rke_config.etcd_snapshot_restore.{generation,name,restore_rke_config}: {effect: none, rules: [etcd-restore], text: "Removing the block does nothing."}
  rke_config.local_auth_endpoint.{ca_certs,enabled,fqdn}: {effect: ignored, text: "The provider never sends this block; use the one outside rke_config."}
  rke_config.machine_pool_defaults.hostname_length_limit: {effect: none, text: "Only machines that are created later get it."}
  rke_config.machine_selector_config.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, rules: [admission-weakened], text: "The nodes whose settings change restart."}
  rke_config.machine_selector_files.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, text: "The nodes whose files change restart."}
  rke_config.machine_selector_files.file_sources.{configmap,secret}.{default_permissions,name,items.dynamic,items.hash,items.key,items.path,items.permissions}: {effect: restarts, machines: all, text: "The nodes whose files change restart."}
  rke_config.networking.stack_preference: {effect: unjudged, text: "It picks the address family of Rancher's health probes, which must be one that the nodes listen on."}
  rke_config.registries.configs.{auth_config_secret_name,ca_bundle,hostname,insecure,tls_secret_name}: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  rke_config.registries.mirrors.{endpoints,hostname,rewrites.*}: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  rke_config.rotate_certificates.generation: {effect: restarts, machines: all, text: "A new number rotates the certificates, node by node."}
  rke_config.rotate_certificates.services: {effect: none, text: "It does nothing until generation changes."}
  rke_config.upgrade_strategy.{control_plane,worker}_concurrency: {effect: none, rules: [safeguard-removed], text: "It says how many nodes later restarts take at once."}
  rke_config.upgrade_strategy.{control_plane,worker}_drain_options.{delete_empty_dir_data,disable_eviction,enabled,force,grace_period,ignore_daemon_sets,ignore_errors,skip_wait_for_delete_timeout_seconds,timeout}: {effect: none, text: "It says how nodes are drained in later restarts."}

  # Pools are matched by name, so the list itself changes when one is added or removed.
  rke_config.machine_pools: {effect: none, rules: [machines-removed, cluster-role-lost], text: "A pool is added, or an empty one goes."}
  rke_config.machine_pools.name: {effect: none, rules: [machines-removed, cluster-role-lost], text: "A new name makes a new pool."}
  rke_config.machine_pools.quantity: {effect: none, rules: [machines-removed, cluster-role-lost], text: "Machines are added."}
  rke_config.machine_pools.{etcd,control_plane,worker}_role: {effect: restarts, machines: pool, rules: [machines-removed, cluster-role-lost, machines-rebuilt], text: "The pool's nodes restart in their new roles."}
  rke_config.machine_pools.machine_config.{api_version,kind,name}: {effect: none, rules: [machines-rebuilt], text: "A config with the same content rebuilds nothing."}
  rke_config.machine_pools.taints.{effect,key,value}: {effect: restarts, machines: pool, rules: [edit-ignored, set-in-rancher-erased], text: "The pool's nodes restart, though only new nodes get the taint."}
  rke_config.machine_pools.machine_labels.*: {effect: restarts, machines: pool, text: "The pool's nodes restart with the new labels."}
  rke_config.machine_pools.machine_os: {effect: unjudged, text: "It says how the pool's machines are set up, and must match their image."}
  rke_config.machine_pools.{cloud_credential_secret_name,drain_before_delete,hostname_length_limit,node_drain_timeout}: {effect: none, text: "Only machines that are created or deleted later use it."}
  rke_config.machine_pools.{labels,annotations}.*: {effect: none, text: "Only the machine deployment's metadata changes."}
  rke_config.machine_pools.rolling_update.{max_surge,max_unavailable}: {effect: none, text: "It says how later rebuilds go."}
  rke_config.machine_pools.paused: {effect: none, text: "While the pool is paused, later changes to it wait."}
  rke_config.machine_pools.{max_unhealthy,node_startup_timeout_seconds,unhealthy_node_timeout_seconds,unhealthy_range}: {effect: none, text: "It says when an unhealthy machine is replaced."}
