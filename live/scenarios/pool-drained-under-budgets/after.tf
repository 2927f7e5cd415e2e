resource "rancher2_machine_config_v2" "nodes" {
  generate_name = var.name
  amazonec2_config {
    endpoint       = "http://127.0.0.1:1"
    ami            = "ami-0001"
    region         = "eu-west-1"
    zone           = "a"
    vpc_id         = "vpc-1"
    subnet_id      = "subnet-1"
    security_group = ["nodes"]
    instance_type  = "t3.large"
  }
}

resource "rancher2_cluster_v2" "this" {
  name               = var.name
  kubernetes_version = "v1.32.2+rke2r1"
  rke_config {
    machine_pools {
      name               = "control"
      quantity           = 3
      etcd_role          = true
      control_plane_role = true
      machine_config {
        kind = rancher2_machine_config_v2.nodes.kind
        name = rancher2_machine_config_v2.nodes.name
      }
    }
    machine_pools {
      name        = "work"
      quantity    = 4
      worker_role = true
      machine_config {
        kind = rancher2_machine_config_v2.nodes.kind
        name = rancher2_machine_config_v2.nodes.name
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
