# The keys of an RKE2 or K3s cluster's global config and of its selectors'. A key that is not here, or in flags.yaml, is not judged.
# A pattern also keeps out a value that is not known until apply.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config, rke_config.machine_selector_config.config]
attributes:
  # Switches. Where both values hold, a rule judges the way from one to the other.
  debug: {effect: restarts, machines: all, values: "true|false|", text: &nodes "The nodes restart with the new settings."}
  selinux: {effect: restarts, machines: all, values: "true", text: *nodes}
  "{protect-kernel-defaults,disable-default-registry-endpoint}": {effect: restarts, machines: all, values: "true|false|", text: *nodes}
  "{enable-pprof,disable-apiserver-lb}": {effect: restarts, machines: all, values: "false|", text: *nodes}
  tls-san-security: {effect: restarts, machines: servers, values: "true|", text: &servers "The servers restart with the new settings."}
  "{etcd-expose-metrics,supervisor-metrics,secrets-encryption}": {effect: restarts, machines: servers, values: "true|false|", text: *servers}
  disable-{scheduler,apiserver,controller-manager,etcd}: {effect: restarts, machines: servers, values: "false|", text: *servers}
  kine-tls: {effect: restarts, machines: servers, values: "true", text: *servers}

  # setting-cannot-change judges an edit of these, and setting-stops-nodes a first value.
  "{disable-cloud-controller,disable-network-policy,embedded-registry}": {effect: restarts, machines: servers, values: "true|false|", text: *servers}
  egress-selector-mode: {effect: restarts, machines: servers, values: "agent|cluster|disabled|pod|", text: *servers}
  cluster-dns: {effect: restarts, machines: servers, values: '\[?[\da-fA-F.:, ]*\]?', text: *servers}
  cluster-domain: {effect: restarts, machines: servers, values: '[a-z\d.-]*', text: *servers}
  # Each node takes a /24 of the pod network, and older API servers refuse a service network above /12.
  cluster-cidr: {effect: restarts, machines: servers, values: '\[?(([\d.]+/([89]|1\d|2[0-2])|[\da-fA-F:]+/(4[89]|5\d|6[0-2]))[, ]*)*\]?', text: *servers}
  service-cidr: {effect: restarts, machines: servers, values: '\[?(([\d.]+/(1[2-9]|2[0-4])|[\da-fA-F:]+/(10[89]|11\d|120))[, ]*)*\]?', text: *servers}
  # Without a network plugin or kube-proxy, something that the plan does not show must take its place.
  cni: {effect: restarts, machines: servers, values: '\[?(multus[, ]+)?(calico|canal|cilium|flannel)\]?|', text: *servers}
  flannel-backend: {effect: restarts, machines: servers, values: "vxlan|host-gw|wireguard-native|", text: *servers}
  disable-kube-proxy: {effect: restarts, machines: servers, values: "false|", text: *servers}

  # setting-disrupts judges an edit of these.
  system-default-registry: {effect: restarts, machines: all, values: '[\w.:/-]*', text: *nodes}
  service-node-port-range: {effect: restarts, machines: servers, values: '([1-9]\d{4}-\d+)?', text: *servers}
  "{pause-image,flannel-iface}": {effect: restarts, machines: all, values: &name '[\w.:/@-]*', text: *nodes}
  helm-job-image: {effect: restarts, machines: servers, values: *name, text: *servers}
  default-runtime: {effect: restarts, machines: all, values: "runc|crun|", text: *nodes}
  snapshotter: {effect: restarts, machines: all, values: "overlayfs|", text: *nodes}
  docker: {effect: restarts, machines: all, values: "false|", text: *nodes}
  bind-address: {effect: restarts, machines: all, values: '0\.0\.0\.0|', text: *nodes}
  "{runtime,etcd,kube-apiserver,kube-controller-manager,kube-scheduler}-image": {effect: restarts, machines: servers, content: true, text: *servers}
  "{container-runtime-endpoint,kubelet-path,datastore-endpoint}": {effect: restarts, machines: servers, content: true, text: *servers}

  # policies/account/ordinary.rego says which items of these lists are judged, and what a cloud provider must come with.
  tls-san: {effect: restarts, machines: servers, text: *servers}
  disable: {effect: restarts, machines: servers, text: "The servers restart, and install or uninstall the bundled charts."}
  cloud-provider-name: {effect: restarts, machines: all, text: *nodes}
  # Only servers use these, but Rancher sends them to workers too.
  control-plane-resource-{requests,limits}: {effect: restarts, machines: all, text: *nodes}
  "{kube-apiserver,kube-controller-manager,kube-scheduler,kube-proxy,etcd,cloud-controller-manager}-extra-{mount,env}": {effect: restarts, machines: all, text: *nodes}

  profile: {effect: restarts, machines: all, values: 'cis(-1\.\d+)?|etcd|', text: *nodes}
  write-kubeconfig-group: {effect: restarts, machines: servers, values: '[\w.-]*', text: *servers}
  default-local-storage-path: {effect: restarts, machines: servers, values: '(/(data|mnt|opt|srv|var/lib|var/mnt)/.+|/data)?', text: "The servers restart, and new local volumes go to that folder."}
  # Any other file is on the nodes, where it cannot be read.
  resolv-conf: {effect: restarts, machines: all, values: '(/run/systemd/resolve/resolv\.conf)?', text: *nodes}
  datastore-{cafile,certfile,keyfile}: {effect: restarts, machines: servers, content: true, text: *servers}
  "{audit-policy-file,vpn-auth,vpn-auth-file}": {effect: restarts, machines: all, content: true, text: *nodes}
  "{cloud-provider-config,flannel-conf}": {effect: restarts, machines: all, content: true, text: "The nodes restart with the new file."}

  "{token,agent-token,node-label,node-taint,private-registry}": {effect: ignored, text: "Rancher overwrites this key."}
  data-dir: {effect: ignored, text: "Rancher drops this key, and takes the directory from data_directories."}

  # Not every release has these. Where Rancher's lists for the release are at hand, the account goes by those, and by ordinary.rego.
  ingress-controller: {effect: restarts, machines: servers, content: true, text: "The servers restart, if the release has this setting."}
  "{pod-security-admission-config-file,control-plane-probe-configuration,secrets-encryption-provider,nonroot-devices}": &some
    {effect: unjudged, content: true, text: "Only some releases pass it to the nodes. Telling which takes the server, or a new snapshot."}
  "{write-kubeconfig,write-kubeconfig-mode,write-kubeconfig-name,enable-servicelb,servicelb-namespace,prime}": *some
  "{image-credential-provider-bin-dir,image-credential-provider-config,image-service-endpoint,airgap-extra-registry}": *some
  "{cloud-controller-manager-image,kube-proxy-image,prefer-bundled-bin,rootless,disable-agent,disable-helm-controller}": *some
  "{helm-controller,kube-controller,kube-cloud-controller}-arg.*": *some
  flannel-{cni-conf,external-ip,ipv6-masq}: *some
  node-{name,ip,external-ip,internal-dns,external-dns,name-from-cloud-provider-metadata}: *some
  "{advertise-address,advertise-port,apiserver-bind-address,apiserver-port,https-listen-port,supervisor-port,lb-server-port}": *some
  "{server,token-file,agent-token-file,with-node-id,cluster-init,cluster-reset,cluster-reset-restore-path}": *some
  "{config,log,alsologtostderr,v,vmodule}": *some
  etcd-snapshot-{compress,dir,name,reconcile-interval}: *some
  etcd-{disable-snapshots,snapshot-retention,snapshot-schedule-cron,s3}: &snapshots
    {effect: unjudged, content: true, text: "Rancher sets this from the etcd block. Telling whether it drops this key takes the server, or a new snapshot."}
  etcd-s3-{access-key,secret-key,session-token,config-secret,bucket,bucket-lookup-type,folder,region,retention}: *snapshots
  etcd-s3-{endpoint,endpoint-ca,insecure,skip-ssl-verify,proxy,timeout}: *snapshots
