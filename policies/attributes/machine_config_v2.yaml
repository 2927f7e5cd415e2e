# Machine configs, of any driver.
types: [rancher2_machine_config_v2]
attributes:
  "{generate_name,fleet_namespace}": {effect: none, text: "A new value replaces the config."}
  "{name,kind}": {effect: none, text: "Rancher sets it."}
  "*_config.*": {effect: none, text: "No running machine was made from this config."}
