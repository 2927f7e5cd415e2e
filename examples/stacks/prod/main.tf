resource "rancher2_machine_config_v2" "nodes" {
  for_each      = toset(["prod-ap", "prod-eu", "prod-us"])
  generate_name = each.key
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
  for_each           = toset(["prod-ap", "prod-eu", "prod-us"])
  name               = each.key
  kubernetes_version = "v1.33.5+rke2r1"
  rke_config {
    machine_pools {
      name               = "control"
      quantity           = 3
      etcd_role          = true
      control_plane_role = true
      machine_config {
        kind = rancher2_machine_config_v2.nodes[each.key].kind
        name = rancher2_machine_config_v2.nodes[each.key].name
      }
    }
    machine_pools {
      name        = "work"
      quantity    = 4
      worker_role = true
      machine_config {
        kind = rancher2_machine_config_v2.nodes[each.key].kind
        name = rancher2_machine_config_v2.nodes[each.key].name
      }
    }
  }
  timeouts {
    create = "1s"
  }
}
