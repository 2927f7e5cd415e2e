resource "rancher2_machine_config_v2" "linux" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/linux"
    graceful_shutdown_timeout = "0"
  }
}

resource "rancher2_machine_config_v2" "windows" {
  generate_name = var.name
  vsphere_config {
    vcenter                   = "127.0.0.1"
    vcenter_port              = "1"
    creation_type             = "template"
    clone_from                = "/dc1/vm/windows"
    graceful_shutdown_timeout = "0"
    os                        = "windows"
  }
}
