package plan

import "strings"

// In these tables, a field lists dotted paths with spaces between them. A path goes through
// lists, and stands for every string at or below its end.

// serverType says where a type of server keeps what tells it apart.
type serverType struct {
	names, addresses string
	// data holds the user data, a hash of it, or the id of a carrier.
	data string
}

// anyServer has the attributes that mean the same in every type that has them.
var anyServer = serverType{"name hostname", "private_ip public_ip ip_address ipv4_address ipv6_address", "user_data"}

var serverTypes = map[string]serverType{
	"alicloud_instance":               {names: "host_name instance_name"},
	"aws_instance":                    {"tags.Name private_dns", "ipv6_addresses", "user_data_base64"},
	"aws_lightsail_instance":          {addresses: "private_ip_address public_ip_address"},
	"aws_spot_instance_request":       {"tags.Name private_dns", "ipv6_addresses", "user_data_base64"},
	"azurerm_linux_virtual_machine":   {"computer_name", "private_ip_address private_ip_addresses public_ip_address public_ip_addresses", "custom_data"},
	"azurerm_virtual_machine":         {names: "os_profile.computer_name", data: "os_profile.custom_data"},
	"azurerm_windows_virtual_machine": {"computer_name", "private_ip_address private_ip_addresses public_ip_address public_ip_addresses", "custom_data"},
	"civo_instance":                   {data: "script"},
	"cloudstack_instance":             {names: "display_name"},
	"digitalocean_droplet":            {addresses: "ipv4_address_private"},
	"equinix_metal_device":            {addresses: "access_private_ipv4 access_public_ipv4 access_public_ipv6"},
	"exoscale_compute_instance":       {addresses: "public_ip_address network_interface.ip_address"},
	"google_compute_instance": {
		addresses: "network_interface.network_ip network_interface.access_config.nat_ip", data: "metadata metadata_startup_script",
	},
	"google_compute_instance_from_template": {
		addresses: "network_interface.network_ip network_interface.access_config.nat_ip", data: "metadata metadata_startup_script",
	},
	"harvester_virtualmachine": {
		addresses: "network_interface.ip_address", data: "cloudinit.user_data cloudinit.user_data_base64 cloudinit.user_data_secret_name",
	},
	"hcloud_server":  {addresses: "network.ip"},
	"libvirt_domain": {"network_interface.hostname", "network_interface.addresses", "cloudinit"},
	"linode_instance": {
		"label", "ipv4 private_ip_address", "metadata.user_data stackscript_data",
	},
	"nutanix_virtual_machine": {
		addresses: "nic_list.ip_endpoint_list.ip nic_list_status.ip_endpoint_list.ip", data: "guest_customization_cloud_init_user_data",
	},
	"oci_core_instance":             {"display_name create_vnic_details.hostname_label", "", "metadata.user_data"},
	"opennebula_virtual_machine":    {addresses: "ip nic.computed_ip", data: "context"},
	"openstack_compute_instance_v2": {addresses: "access_ip_v4 access_ip_v6 network.fixed_ip_v4 network.fixed_ip_v6"},
	"outscale_vm":                   {names: "private_dns_name"},
	"proxmox_virtual_environment_vm": {
		addresses: "ipv4_addresses initialization.ip_config.ipv4.address", data: "initialization.user_data_file_id initialization.vendor_data_file_id",
	},
	"proxmox_vm_qemu":          {addresses: "default_ipv4_address ssh_host ipconfig0", data: "disk.iso disks.ide disks.sata disks.scsi"},
	"scaleway_instance_server": {addresses: "public_ips.address private_ips.address", data: "cloud_init"},
	"upcloud_server":           {addresses: "network_interface.ip_address"},
	"vcd_vapp_vm":              {"computer_name", "network.ip", "guest_properties customization.initscript"},
	"vcd_vm":                   {"computer_name", "network.ip", "guest_properties customization.initscript"},
	"vsphere_virtual_machine": {
		"clone.customize.linux_options.host_name clone.customize.windows_options.computer_name",
		"default_ip_address guest_ip_addresses clone.customize.network_interface.ipv4_address",
		"extra_config vapp.properties",
	},
	"vultr_bare_metal_server": {names: "label", addresses: "main_ip"},
	"vultr_instance":          {names: "label", addresses: "main_ip internal_ip"},
	"xenorchestra_vm":         {"name_label", "ipv4_addresses ipv6_addresses", "cloud_config"},
}

// carrierType is a resource that holds a server's registration command for it.
type carrierType struct {
	// links holds what the server points to or, for a runner, the server's id or address.
	data, links string
	// A runner logs in to a server and runs commands there. Replacing one removes no machine.
	isRunner bool
}

var carrierTypes = map[string]carrierType{
	"harvester_cloudinit_secret":       {data: "user_data user_data_base64", links: "name"},
	"libvirt_cloudinit_disk":           {data: "user_data", links: "id"},
	"proxmox_cloud_init_disk":          {data: "user_data vendor_data", links: "id"},
	"proxmox_virtual_environment_file": {data: "source_raw.data", links: "id"},

	"azurerm_virtual_machine_extension": {"settings protected_settings", "virtual_machine_id", true},
	"null_resource":                     {"triggers", "triggers", true},
	"ssh_resource":                      {"commands file.content", "host", true},
	"ssh_sensitive_resource":            {"commands file.content", "host", true},
	"terraform_data":                    {"input triggers_replace", "input triggers_replace", true},
}

// bucketType has the attribute that names a bucket, and the service that it is in.
// A provider that works with any S3 server has no service.
type bucketType struct{ name, service string }

var bucketTypes = map[string]bucketType{
	"alicloud_oss_bucket":                  {"bucket", "Alibaba Cloud"},
	"aws_s3_bucket":                        {"bucket", "AWS"},
	"awscc_s3_bucket":                      {"bucket_name", "AWS"},
	"b2_bucket":                            {"bucket_name", "Backblaze"},
	"cloudflare_r2_bucket":                 {"name", "Cloudflare"},
	"digitalocean_spaces_bucket":           {"name", "DigitalOcean"},
	"google_storage_bucket":                {"name", "Google"},
	"linode_object_storage_bucket":         {"label", "Linode"},
	"minio_s3_bucket":                      {name: "bucket"},
	"oci_objectstorage_bucket":             {"name", "Oracle"},
	"openstack_objectstorage_container_v1": {name: "name"},
	"ovh_cloud_project_storage":            {name: "name"},
	"scaleway_object_bucket":               {"name", "Scaleway"},
	"wasabi_bucket":                        {"bucket", "Wasabi"},
}

// withCommon adds the attributes of anyServer. A type's own come first, since its first name is the one that is shown.
func (t serverType) withCommon() serverType {
	return serverType{t.names + " " + anyServer.names, t.addresses + " " + anyServer.addresses, t.data + " " + anyServer.data}
}

// topLevel gives the attribute that a dotted path starts at.
func topLevel(path string) string {
	name, _, _ := strings.Cut(path, ".")
	return name
}
