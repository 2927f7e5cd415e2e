# Cluster and project roles.
types: [rancher2_role_template]
attributes:
  "{name,description,hidden}": {effect: none, text: "Only what Rancher shows changes."}
  builtin: {effect: none, text: "Rancher sets it."}
  "{rules,external_rules}.{api_groups,non_resource_urls,resource_names,resources,verbs}": {effect: grants, text: "Those who hold the role get its new rules."}
  role_template_ids: {effect: grants, text: "Those who hold the role get what it now inherits."}
  default_role: {effect: grants, text: "It says whether the creator of a cluster or a project gets the role."}
  administrative: {effect: grants, text: "It says whether its holders own every project of their cluster."}
  locked: {effect: none, text: "Bindings that exist stay, and new ones are refused while it is locked."}
  context: {effect: none, text: "It says where the role can be bound."}
  external: {effect: unjudged, text: "It makes the role take its rules from a cluster role of the same name."}
