# The keys of an RKE2 or K3s cluster's global config and of its selectors'. A key that is not here, or in flags.yaml, is not judged.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config, rke_config.machine_selector_config.config]
attributes:
  "{resolv-conf,debug,selinux}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{protect-kernel-defaults,system-default-registry,pause-image,disable-default-registry-endpoint}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{default-runtime,enable-pprof}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{tls-san,tls-san-security,service-node-port-range,supervisor-metrics,runtime-image}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  etcd-expose-metrics: {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  # Only servers use these, but Rancher sends them to workers too.
  control-plane-resource-{requests,limits}: {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{kube-apiserver,kube-controller-manager,kube-scheduler,kube-proxy,etcd,cloud-controller-manager}-extra-{mount,env}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  audit-policy-file: {effect: restarts, machines: all, content: true, text: "The nodes restart with the new settings."}

  "{token,agent-token,node-label,node-taint,private-registry}": {effect: ignored, text: "Rancher overwrites this key."}
  data-dir: {effect: ignored, text: "Rancher drops this key, and takes the directory from data_directories."}
  "{cni,cluster-cidr,service-cidr,cluster-dns,cluster-domain}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{disable-cloud-controller,disable-kube-proxy,egress-selector-mode}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{flannel-backend,disable-network-policy,embedded-registry}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  secrets-encryption: {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  cloud-provider-config: {effect: restarts, machines: all, content: true, text: "The nodes restart with the new file."}
  profile: {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  disable: {effect: restarts, machines: servers, text: "The servers restart, and install or uninstall the bundled charts."}

  # Only some releases have these. Where Rancher's lists for the release are at hand, the account goes by those.
  ingress-controller: {effect: restarts, machines: servers, content: true, text: "The servers restart, if the release has this setting."}
  "{image-credential-provider-bin-dir,image-credential-provider-config,nonroot-devices}": {effect: unjudged, content: true, text: "Only some releases pass it to the nodes. Telling which takes the server, or a new snapshot."}
  "{pod-security-admission-config-file,write-kubeconfig-mode,control-plane-probe-configuration}": {effect: unjudged, content: true, text: "Only some releases pass it to the nodes. Telling which takes the server, or a new snapshot."}
  etcd-snapshot-{compress,dir,name}: {effect: unjudged, content: true, text: "Only some releases pass it to the nodes. Telling which takes the server, or a new snapshot."}
  "{disable-helm-controller,flannel-external-ip,flannel-ipv6-masq,secrets-encryption-provider}": {effect: unjudged, content: true, text: "Only some releases pass it to the nodes. Telling which takes the server, or a new snapshot."}
