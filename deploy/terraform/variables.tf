variable "name" {
  description = "The user's login. The names of the roles start with it too."
  type        = string
  default     = "cattleguard"
}

variable "token_days" {
  description = "How many days a new token lasts. Rancher shortens that to its setting auth-token-max-ttl-minutes; the output expires_at has the result."
  type        = number
  default     = 90
  nullable    = false

  validation {
    condition     = var.token_days >= 1 && floor(var.token_days) == var.token_days
    error_message = "token_days must be a whole number of days, at least 1."
  }
}

variable "bundled_charts" {
  description = "Also grant the role in rancher-role-bundled-charts.yaml, so that changes to a cluster's chart_values can be checked. The token can then read any secrets in the values of HelmChart objects."
  type        = bool
  default     = false
}
