# The types whose rules find every use of an object. Where all of those answer safe, nothing needs it.
types:
  - rancher2_catalog_v2
  - rancher2_cloud_credential
  - rancher2_cluster_template
  - rancher2_machine_config_v2
  - rancher2_node_template
  - rancher2_pod_security_admission_configuration_template
attributes:
  "(deleted)": {effect: none, text: "Nothing that stays in Rancher needs what is deleted."}
