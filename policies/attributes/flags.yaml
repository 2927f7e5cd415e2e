# The flags of an RKE2 or K3s cluster's components. A flag with no row here, or in the flags-*.yaml files, restarts machines and is not judged.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config, rke_config.machine_selector_config.config]
attributes:
  "{kubelet,kube-proxy}-arg.*": {effect: restarts, machines: all, unlisted: true, text: "The nodes restart with the new settings."}
  "{kube-apiserver,kube-controller-manager,kube-scheduler,kube-cloud-controller-manager,etcd}-arg.*": {effect: restarts, machines: servers, unlisted: true, text: "The servers restart with the new settings."}

  # Rancher's webhook writes and removes this one. Any other file is on the nodes, where it cannot be read.
  kube-apiserver-arg.admission-control-config-file: {effect: restarts, machines: servers, values: '(.*/rancher-psact\.yaml)?', text: "The servers restart with the new settings."}
