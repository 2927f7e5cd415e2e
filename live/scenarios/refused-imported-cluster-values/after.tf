resource "rancher2_cluster" "edge" {
  name = var.name
  cluster_agent_deployment_customization {
    scheduling_customization {
      priority_class {
        value = 20
      }
    }
  }
}

resource "rancher2_cluster" "affinity" {
  name = "${var.name}-affinity"
  fleet_agent_deployment_customization {
    override_affinity = "nodeAffinity: {}"
  }
}

resource "rancher2_cluster" "request" {
  name = "${var.name}-request"
  cluster_agent_deployment_customization {
    override_resource_requirements {
      memory_request = "2GB"
    }
  }
}

resource "rancher2_cluster" "endpoint" {
  name = "${var.name}-endpoint"
  cluster_auth_endpoint {
    fqdn = "edge.example.test"
  }
}
