story: The first of two members leaves a counted list, so both bindings are deleted and one user loses access.
findings:
  - rule: resource-destroyed
    severity: warning
    address: rancher2_cluster_role_template_binding.member[0]
    mentions: ["${name}-ada", "count has shifted"]
outcome:
  gone: ['rancher2_cluster_role_template_binding.member[0]', 'rancher2_cluster_role_template_binding.member[1]']
  created: ['rancher2_cluster_role_template_binding.member[0]']
