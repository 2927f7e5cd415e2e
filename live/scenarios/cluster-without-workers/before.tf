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
  }
}
