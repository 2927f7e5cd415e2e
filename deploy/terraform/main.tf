# A Rancher user who can only read, and a token of that user for cattleguard. docs/rancher.md shows how to call it.

resource "rancher2_user" "this" {
  name     = var.name
  username = var.name

  # Only the provider signs in with this password, to make the token. It is random, and is chosen once.
  password = uuid()
  lifecycle {
    ignore_changes = [password]
  }
}

resource "rancher2_global_role_binding" "this" {
  # Without user-base, a user cannot sign in.
  for_each = merge({ user-base = "user-base" }, { for name, role in rancher2_global_role.this : name => role.id })

  global_role_id = each.value
  user_id        = rancher2_user.this.id
}

resource "rancher2_custom_user_token" "this" {
  username    = rancher2_user.this.username
  password    = rancher2_user.this.password
  description = var.name
  ttl         = var.token_days * 24 * 60 * 60

  depends_on = [rancher2_global_role_binding.this]

  # Rancher shortens a ttl that is above its maximum. Every plan would then replace the token to correct that.
  lifecycle {
    ignore_changes = [ttl]
  }
}

# The provider gives a token's ttl, but not the time from which it counts.
resource "terraform_data" "issued_at" {
  input            = timestamp()
  triggers_replace = rancher2_custom_user_token.this.id

  lifecycle {
    ignore_changes = [input]
  }
}
