# RKE2 and K3s clusters. The keys of their YAML strings are in machine-settings.yaml and chart_values.yaml, their pools in pools.yaml, and their agents in agents.yaml.
types: [rancher2_cluster_v2]
attributes:
  "{name,fleet_namespace}": {effect: none, text: "A new value replaces the cluster."}
  "{cluster_v1_id,kube_config,cluster_registration_token}": {effect: none, idle: true, text: "Rancher sets it."}
  labels.*: {effect: none, text: "Fleet sees the new labels, and no GitRepo loses the cluster."}
  kubernetes_version: {effect: restarts, machines: all, text: "Every node restarts on the new version."}
  cloud_credential_secret_name: {effect: none, text: "Only machines that are created or deleted later use it."}
  default_cluster_role_for_project_members: {effect: grants, values: '(user|cluster-member)?', text: "Later members of a project get this role in the cluster."}
  default_pod_security_admission_configuration_template_name: {effect: restarts, machines: servers, text: "The servers restart with the new Pod Security template."}
  default_pod_security_policy_template_name: {effect: none, text: "Rancher binds another PodSecurityPolicy, and no node restarts."}
  enable_network_policy: {effect: revokes, text: "Projects are isolated from one another, so pods that call across them lose touch."}
  local_auth_endpoint.enabled: {effect: restarts, machines: servers, text: "The servers restart with the authorized endpoint switched."}
  local_auth_endpoint.{fqdn,ca_certs,use_internal_ca_certs}: {effect: none, text: "It changes only the kubeconfigs that Rancher hands out."}
  # Other variables can change the agent's server, or any setting of RKE2.
  agent_env_vars.name: {effect: restarts, machines: all, values: '(?i)(containerd_)?(https?|no)_proxy|TZ', text: "The cluster agent is redeployed, and nodes restart for a proxy or RKE2 variable."}
  agent_env_vars.value: {effect: restarts, machines: all, values: '.+', text: "The cluster agent is redeployed, and nodes restart for a proxy or RKE2 variable."}

  rke_config.additional_manifest: {effect: unjudged, content: true, text: "What the manifest's objects will do is not read."}
  # The whole string counts only where its keys cannot be read.
  rke_config.chart_values: {effect: unjudged, content: true, text: "The plan does not show the keys of these chart values."}
  rke_config.data_directories.{k8s_distro,provisioning,system_agent}: {effect: unjudged, text: "Rancher refuses to change it on an existing cluster."}
  rke_config.etcd.disable_snapshots: {effect: restarts, machines: etcd, values: 'false|', text: "The etcd nodes restart with the new snapshot settings."}
  # From 2 to 999, or 0 for the default.
  rke_config.etcd.{snapshot_retention,s3_config.retention}: {effect: restarts, machines: etcd, values: '[02-9]?|[1-9]\d\d?', text: "The etcd nodes restart with the new snapshot settings."}
  # From hourly to daily. More often than that, the snapshots that are kept reach back only minutes.
  rke_config.etcd.snapshot_schedule_cron: {effect: restarts, machines: etcd, values: '[0-5]?\d (\*|([01]?\d|2[0-3])([,-]([01]?\d|2[0-3]))*)(/[1-9]\d?)? \* \* \*|@(hourly|daily|midnight|every ([1-9]|1\d|2[0-4])h)|', text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd.s3_config.{bucket,endpoint,folder,region}: {effect: restarts, machines: etcd, text: "The etcd nodes restart with the new snapshot settings."}
  # Without its credential or its CA, an upload may fail unnoticed.
  rke_config.etcd.s3_config.{cloud_credential_name,endpoint_ca}: {effect: restarts, machines: etcd, values: '.+', text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd.s3_config.skip_ssl_verify: {effect: restarts, machines: etcd, values: 'false|', text: "The etcd nodes restart with the new snapshot settings."}
  rke_config.etcd_snapshot_create.generation: {effect: none, text: "Adding or changing it takes an etcd snapshot."}
  rke_config.etcd_snapshot_restore.{generation,name,restore_rke_config}: {effect: none, text: "Removing the block does nothing."}
  rke_config.local_auth_endpoint.{ca_certs,enabled,fqdn,use_internal_ca_certs}: {effect: ignored, text: "The provider never sends this block; use the one outside rke_config."}
  rke_config.machine_pool_defaults.hostname_length_limit: {effect: none, values: '0?|[1-5]\d|6[0-3]', text: "Only machines that are created later get it."}
  rke_config.machine_selector_config.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, text: "The nodes whose settings change restart."}
  rke_config.machine_selector_files.machine_label_selector.{match_labels.*,match_expressions.key,match_expressions.operator,match_expressions.values}: {effect: restarts, machines: all, text: "The nodes whose files change restart."}
  rke_config.machine_selector_files.file_sources.{configmap,secret}.{name,items.dynamic,items.hash,items.key,items.path}: {effect: restarts, machines: all, content: true, text: "The nodes whose files change restart."}
  # Only the owner writes a file, and only the owner and the group read a secret.
  rke_config.machine_selector_files.file_sources.configmap.{default_permissions,items.permissions}: {effect: restarts, machines: all, values: '(0?[4-7][045][045])?', text: "The nodes whose files change restart."}
  rke_config.machine_selector_files.file_sources.secret.{default_permissions,items.permissions}: {effect: restarts, machines: all, values: '(0?[4-7][045]0)?', text: "The nodes whose files change restart."}
  rke_config.networking.stack_preference: {effect: unjudged, text: "It picks the address family of Rancher's health probes, which must be one that the nodes listen on."}
  rke_config.registries.configs.hostname: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  rke_config.registries.configs.{auth_config_secret_name,ca_bundle,tls_secret_name}: {effect: restarts, machines: all, values: '.+', text: "Every node restarts with the new registry settings."}
  rke_config.registries.configs.insecure: {effect: restarts, machines: all, values: 'false|', text: "Every node restarts with the new registry settings."}
  rke_config.registries.mirrors.{hostname,rewrites.*}: {effect: restarts, machines: all, text: "Every node restarts with the new registry settings."}
  # A list reads [a b]. An address with no scheme uses HTTPS. Nodes that lose a mirror may have no other way to their images.
  rke_config.registries.mirrors.endpoints: {effect: restarts, machines: all, values: '\[((https://\S+|[\w.-]+(:\d+)?(/\S*)?|http://(localhost|127\.0\.0\.1)([:/]\S*)?) ?)+\]', text: "Every node restarts with the new registry settings."}
  rke_config.rotate_certificates.generation: {effect: restarts, machines: all, text: "A new number rotates the certificates, node by node."}
  rke_config.rotate_certificates.services: {effect: none, text: "It does nothing until generation changes."}
  # One server or a third of them, and ten workers or half of them.
  rke_config.upgrade_strategy.control_plane_concurrency: {effect: none, values: '1?|([1-9]|[12]\d|3[0-3])%', text: "It says how many nodes later restarts take at once."}
  rke_config.upgrade_strategy.worker_concurrency: {effect: none, values: '[1-9]?|10|([1-9]|[1-4]\d|50)%', text: "It says how many nodes later restarts take at once."}
  rke_config.upgrade_strategy.{control_plane,worker}_drain_options.{delete_empty_dir_data,enabled,force,ignore_daemon_sets,ignore_errors,skip_wait_for_delete_timeout_seconds,timeout}: {effect: none, text: "It says how nodes are drained in later restarts."}
  rke_config.upgrade_strategy.{control_plane,worker}_drain_options.disable_eviction: {effect: none, values: 'false|', text: "It says how nodes are drained in later restarts."}
  # It replaces each pod's own grace period. The provider does not send the -1 that would keep that.
  rke_config.upgrade_strategy.{control_plane,worker}_drain_options.grace_period: {effect: none, values: '([1-9]\d+)?', text: "It says how nodes are drained in later restarts."}
