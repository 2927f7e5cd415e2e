# What trials start from. NAME stands for a name that is the trial's own, and RUN for the run's.
# Settings, features and drivers are left out, since the whole server shares them.

# shared is applied once for each batch.
shared:
  rancher2_project:
    open: {name: RUN-open, cluster_id: "${var.cluster}"}
    limited:
      name: RUN-limited
      cluster_id: "${var.cluster}"
      resource_quota: [{project_limit: [{limits_cpu: "400"}], namespace_default_limit: [{limits_cpu: "1"}]}]
  rancher2_namespace:
    shared: {name: RUN, project_id: "${rancher2_project.open.id}"}
  rancher2_user:
    shared: {username: RUN, password: CANARY-generated-1}

# A subject's trials are on the attributes that match `only`, if it is set, and not `skip`.
subjects:
  - type: rancher2_project
    base:
      name: NAME
      cluster_id: "${var.cluster}"
      resource_quota: [{project_limit: [{limits_cpu: "8", limits_memory: 16Gi}], namespace_default_limit: [{limits_cpu: "2", limits_memory: 4Gi}]}]
      container_resource_limit: [{limits_cpu: "1", limits_memory: 1Gi}]
    skip: config_maps|persistent_volume|replication|secrets|services_|requests_storage
  - type: rancher2_namespace
    base:
      name: NAME
      project_id: "${rancher2_project.limited.id}"
      resource_quota: [{limit: [{limits_cpu: "1"}]}]
      container_resource_limit: [{limits_cpu: "1", limits_memory: 1Gi}]
    skip: config_maps|persistent_volume|replication|secrets|services_|requests_storage
  - type: rancher2_role_template
    base: {name: NAME, context: project, rules: [{api_groups: [apps], resources: [deployments], verbs: [get]}]}
    # A default role would reach every new project.
    skip: default_role
  - type: rancher2_global_role
    base: {name: NAME, rules: [{api_groups: [management.cattle.io], resources: [features], verbs: [get]}]}
    skip: new_user_default
  - type: rancher2_project_role_template_binding
    base: {name: NAME, project_id: "${rancher2_project.open.id}", role_template_id: read-only, user_id: "${rancher2_user.shared.id}"}
  - type: rancher2_cluster_role_template_binding
    base: {name: NAME, cluster_id: "${var.cluster}", role_template_id: nodes-view, user_id: "${rancher2_user.shared.id}"}
  - type: rancher2_global_role_binding
    base: {name: NAME, global_role_id: user-base, user_id: "${rancher2_user.shared.id}"}
  - type: rancher2_user
    base: {username: NAME, password: CANARY-generated-1}
  - type: rancher2_secret_v2
    base: {name: NAME, cluster_id: "${var.cluster}", namespace: "${rancher2_namespace.shared.name}", data: {key: CANARY-1}}
  - type: rancher2_config_map_v2
    base: {name: NAME, cluster_id: "${var.cluster}", namespace: "${rancher2_namespace.shared.name}", data: {key: one}}
  - type: rancher2_secret
    base: {name: NAME, project_id: "${rancher2_project.open.id}", data: {key: Q0FOQVJZLTE=}}
  - type: rancher2_registry
    base: {name: NAME, project_id: "${rancher2_project.open.id}", registries: [{address: registry.example.test, username: ci, password: CANARY-1}]}
  - type: rancher2_storage_class_v2
    base: {name: NAME, cluster_id: "${var.cluster}", k8s_provisioner: example.test/none}
  - type: rancher2_pod_security_admission_configuration_template
    base: {name: NAME, defaults: [{enforce: baseline}]}
  - type: rancher2_catalog_v2
    base: {name: NAME, cluster_id: "${var.cluster}", url: "${var.charts}", timeouts: {create: 30s, update: 30s}}
    # Rancher would fetch whatever these name.
    skip: url|git_
  - type: rancher2_cloud_credential
    base: {name: NAME, s3_credential_config: [{access_key: CANARY-1, secret_key: CANARY-2}]}
    # A credential for a cloud would switch its driver on.
    only: ^(name|description|labels|annotations|s3_)
    skip: endpoint
  - type: rancher2_token
    base: {description: NAME, ttl: 3600}
  - type: rancher2_cluster
    base: {name: NAME, timeouts: {create: 1m, update: 1m}}
    # Rancher would call the cloud that a hosted cluster's block names.
    only: ^(name|description|labels|annotations|fleet_|agent_env|default_pod_security_admission|enable_network|cluster_a)
  - type: rancher2_machine_config_v2
    base: &machine
      generate_name: NAME
      amazonec2_config:
        - {endpoint: "http://127.0.0.1:1", ami: ami-1, region: eu-west-1, zone: a, vpc_id: vpc-1, subnet_id: subnet-1, security_group: [nodes]}
    only: ^(generate_name|fleet_namespace|labels|annotations|amazonec2_config\.(root_size|instance_type|tags))
  - type: rancher2_cluster_v2
    base: {name: NAME, kubernetes_version: v1.32.2+rke2r1, rke_config: [{}], timeouts: {create: 1s}}
    skip: machine_pools|drain_options|endpoint$|endpoints|rke_config\.local_auth|machine_selector_files|fleet_agent
  - type: rancher2_cluster_v2
    beside: {rancher2_machine_config_v2: *machine}
    base:
      name: NAME
      kubernetes_version: v1.32.2+rke2r1
      timeouts: {create: 1s}
      rke_config:
        - machine_pools:
            - name: all
              etcd_role: true
              control_plane_role: true
              worker_role: true
              machine_config: [{kind: "${rancher2_machine_config_v2.NAME.kind}", name: "${rancher2_machine_config_v2.NAME.name}"}]
    only: machine_pools
