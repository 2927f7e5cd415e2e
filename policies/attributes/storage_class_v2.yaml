# Storage classes.
types: [rancher2_storage_class_v2]
attributes:
  "{cluster_id,name,k8s_provisioner,reclaim_policy,volume_binding_mode}": {effect: none, text: "A new value replaces the class; its volumes stay."}
  # Without it, a claim that fills up cannot grow.
  allow_volume_expansion: {effect: none, values: 'true', text: "Volumes that exist stay as they are."}
  mount_options: {effect: unjudged, text: "Kubernetes does not check the options, and later volumes cannot be mounted if one is wrong."}
  parameters.*: {effect: unjudged, text: "Kubernetes refuses to change a class's parameters."}
  annotations.storageclass.{kubernetes,beta.kubernetes}.io/is-default-class: {effect: unjudged, text: "It says which class later claims get if they name none. With no default class, they wait."}
