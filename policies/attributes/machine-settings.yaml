# The keys of an RKE2 or K3s cluster's global config and of its selectors'. A key that is not here, or in flags.yaml, is not judged.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config, rke_config.machine_selector_config.config]
attributes:
  "{resolv-conf,debug,selinux}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{protect-kernel-defaults,system-default-registry,pause-image,runtime-image,disable-default-registry-endpoint}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{image-credential-provider-bin-dir,image-credential-provider-config,nonroot-devices,default-runtime}": {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  "{tls-san,tls-san-security,write-kubeconfig-mode,service-node-port-range,supervisor-metrics,enable-pprof}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  etcd-expose-metrics: {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{control-plane-resource-requests,control-plane-resource-limits,control-plane-probe-configuration}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{kube-apiserver,kube-controller-manager,kube-scheduler,kube-proxy,etcd,cloud-controller-manager}-extra-{mount,env}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{etcd-snapshot-compress,etcd-snapshot-dir,etcd-snapshot-name}": {effect: restarts, machines: etcd, text: "The etcd nodes restart with the new snapshot settings."}
  "{token,agent-token,node-label,node-taint,private-registry}": {effect: ignored, text: "Rancher overwrites this key."}
  "{cni,cluster-cidr,service-cidr,cluster-dns,cluster-domain,data-dir}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{disable-cloud-controller,disable-kube-proxy,egress-selector-mode}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{flannel-backend,flannel-external-ip,flannel-ipv6-masq,secrets-encryption-provider}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{disable-helm-controller,disable-network-policy,embedded-registry}": {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  secrets-encryption: {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
  "{audit-policy-file,pod-security-admission-config-file}": {effect: restarts, machines: servers, content: true, text: "The servers restart with the new settings."}
  profile: {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
  disable: {effect: restarts, machines: servers, text: "The servers restart, and install or uninstall the bundled charts."}
