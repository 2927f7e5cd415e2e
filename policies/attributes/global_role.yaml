# Global roles.
types: [rancher2_global_role]
attributes:
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  "{builtin,uuid}": {effect: none, text: "Rancher sets it."}
  rules.{api_groups,non_resource_urls,resource_names,resources,verbs}: {effect: grants, text: "Those who hold the role get its new rules."}
  inherited_cluster_roles: {effect: grants, text: "Those who hold the role get these roles in every downstream cluster."}
  inherited_namespaced_rules.namespace: {effect: grants, text: "Those who hold the role get its rules in that namespace of every downstream cluster."}
  inherited_namespaced_rules.rules.{api_groups,non_resource_urls,resource_names,resources,verbs}: {effect: grants, text: "Those who hold the role get its rules in that namespace of every downstream cluster."}
  new_user_default: {effect: grants, text: "It says whether new users get the role."}
