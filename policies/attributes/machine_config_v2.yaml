# Machine configs, of any driver.
types: [rancher2_machine_config_v2]
attributes:
  "{generate_name,fleet_namespace}": {effect: none, rules: [machine-config-in-use], text: "A new value replaces the config."}
  "{name,kind}": {effect: none, text: "Rancher sets it."}
  "*_config.*": {effect: none, rules: [machines-rebuilt], text: "No running machine was made from this config."}
