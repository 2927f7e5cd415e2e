# The rules are in the manifests beside this folder, which kubectl can apply as well.
locals {
  manifests = concat(["rancher-role.yaml"], var.bundled_charts ? ["rancher-role-bundled-charts.yaml"] : [])
  roles = flatten([
    for manifest in local.manifests : [
      for document in split("\n---\n", file("${path.module}/../${manifest}")) : yamldecode(document)
    ]
  ])
}

resource "rancher2_role_template" "this" {
  for_each = { for role in local.roles : role.metadata.name => role if role.kind == "RoleTemplate" }

  name        = replace(each.value.displayName, "cattleguard", var.name)
  description = each.value.description
  context     = each.value.context

  dynamic "rules" {
    for_each = each.value.rules
    content {
      api_groups = rules.value.apiGroups
      resources  = rules.value.resources
      verbs      = rules.value.verbs
    }
  }
}

resource "rancher2_global_role" "this" {
  for_each = { for role in local.roles : role.metadata.name => role if role.kind == "GlobalRole" }

  name                    = replace(each.value.displayName, "cattleguard", var.name)
  description             = each.value.description
  inherited_cluster_roles = [for name in each.value.inheritedClusterRoles : rancher2_role_template.this[name].id]

  dynamic "rules" {
    for_each = try(each.value.rules, [])
    content {
      api_groups = rules.value.apiGroups
      resources  = rules.value.resources
      verbs      = rules.value.verbs
    }
  }
}
