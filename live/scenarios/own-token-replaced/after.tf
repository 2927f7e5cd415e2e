variable "token" {
  type      = string
  sensitive = true
}

provider "rancher2" {
  token_key = var.token
}

resource "rancher2_token" "ci" {
  description = var.name
  ttl         = 7200
}
