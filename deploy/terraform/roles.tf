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

# Rancher refuses to delete a role template that is inherited, and takes a moment to notice that a global role has gone.
resource "terraform_data" "pause_on_destroy" {
  for_each = rancher2_role_template.this
  input    = each.value.id

  provisioner "local-exec" {
    when       = destroy
    command    = "sleep 10"
    on_failure = continue
  }
}

resource "rancher2_global_role" "this" {
  for_each = { for role in local.roles : role.metadata.name => role if role.kind == "GlobalRole" }

  name                    = replace(each.value.displayName, "cattleguard", var.name)
  description             = each.value.description
  inherited_cluster_roles = [for name in each.value.inheritedClusterRoles : terraform_data.pause_on_destroy[name].input]

  dynamic "rules" {
    for_each = try(each.value.rules, [])
    content {
      api_groups = rules.value.apiGroups
      resources  = rules.value.resources
      verbs      = rules.value.verbs
    }
  }
}
