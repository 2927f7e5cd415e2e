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
