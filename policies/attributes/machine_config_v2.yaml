# Machine configs, of any driver.
types: [rancher2_machine_config_v2]
attributes:
  "{generate_name,fleet_namespace}": {effect: none, text: "A new value replaces the config."}
  "{name,kind}": {effect: none, text: "Rancher sets it."}
  "*_config.*": {effect: none, text: "No running machine is rebuilt for it."}

  # lib/machines/drivers.rego lists the fields that never reach the driver.
  "{amazonec2_config.access_key,amazonec2_config.secret_key,azure_config.docker_port,google_config.user_data,google_config.username}": {effect: none, text: "The provider never sends it."}

  # Scripts that a machine runs as root when it first starts, and what is handed to them.
  # lib/machines/drivers.rego lists them too, for the overrides of account/machine_configs.rego.
  "{amazonec2,digitalocean}_config.userdata": &script {effect: none, content: true, text: "Each machine that is made from this config runs it."}
  azure_config.custom_data: *script
  harvester_config.{user_data,network_data}: *script
  linode_config.{stackscript,stackscript_data}: *script
  nutanix_config.cloud_init: *script
  openstack_config.user_data_file: *script
  vsphere_config.{cloud_config,cloudinit,vapp_property}: *script
  # A guestinfo parameter can carry user data too.
  vsphere_config.cfgparam: {effect: none, values: '(?i)(disk\.enableUUID=(true|false))?', text: "No running machine is rebuilt for it."}

  # These protect the machines, or the calls that make them.
  amazonec2_config.{encrypt_ebs_volume,private_address_only}: &protects {effect: none, values: 'true', text: "No running machine is rebuilt for it."}
  azure_config.no_public_ip: *protects
  digitalocean_config.backups: *protects
  amazonec2_config.insecure_transport: &exposes {effect: none, values: 'false|', text: "No running machine is rebuilt for it."}
  "{nutanix,openstack}_config.insecure": *exposes
  amazonec2_config.http_tokens: {effect: none, values: 'required', text: "No running machine is rebuilt for it."}
  "{amazonec2_config.endpoint,openstack_config.auth_url}": {effect: none, values: 'https://.+|[\w.-]*(:\d+)?|http://(localhost|127\.0\.0\.1)([:/]\S*)?|\(unknown\)', text: "No running machine is rebuilt for it."}
  # Without the metadata service, a machine gets neither its SSH key nor its role.
  amazonec2_config.http_endpoint: {effect: none, values: '(enabled)?', text: "No running machine is rebuilt for it."}
  # Spot instances suit workers only, and a row cannot tell which pools use the config.
  amazonec2_config.request_spot_instance: *exposes
  # The driver opens these to every address. The list has SSH, HTTP, and the ports that the nodes of a cluster need.
  "{amazonec2,azure,google}_config.open_port": {effect: none, values: '(\[((22|80|443|2379|2380|4789|6443|8472|9345|9796|1025[0126])(/(tcp|udp))? ?)+\])?', text: "No running machine is rebuilt for it."}
