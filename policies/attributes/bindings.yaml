# Role bindings. Each field but the metadata replaces the binding.
types: [rancher2_cluster_role_template_binding, rancher2_project_role_template_binding, rancher2_global_role_binding]
attributes:
  "(created)": {effect: grants, text: "A user or a group gets a role."}
  "{name,cluster_id,project_id,role_template_id,global_role_id}": {effect: none, text: "A new value replaces the binding."}
  "{user_id,user_principal_id,group_id,group_principal_id}": {effect: none, text: "A new value replaces the binding."}
