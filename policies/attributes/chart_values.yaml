# The values of the charts that RKE2 and K3s bring with them. The rules in policies/charts know the keys that do harm.
types: [rancher2_cluster_v2]
under: [rke_config.chart_values]
attributes:
  "*": {effect: unjudged, unlisted: true, text: "What the chart does with these values is not known."}
  # A chart's name with nothing below it.
  "{rke2-calico,rke2-canal,rke2-cilium,rke2-flannel,rke2-multus,rke2-coredns,rke2-ingress-nginx,rke2-traefik,rke2-metrics-server,traefik,rancher-vsphere-cpi,rancher-vsphere-csi,harvester-cloud-provider,harvester-csi-driver}":
    {effect: none, values: 'map\[\]|null|', text: "An empty entry gives the chart no values."}

  # A rule reports any change of these that matters in a running cluster, and checks them against each other in a new one.
  rke2-cilium.kubeProxyReplacement: {effect: restarts, machines: none, values: 'true|false', text: &pods "Helm upgrades the chart, and its pods may restart. No node restarts."}
  rke2-cilium.k8sServiceHost: {effect: restarts, machines: none, values: 'localhost|127\.0\.0\.1', text: *pods}
  rke2-cilium.k8sServicePort: {effect: restarts, machines: none, values: '6443', text: *pods}
  rke2-cilium.routingMode: {effect: restarts, machines: none, values: 'tunnel', text: *pods}
  harvester-cloud-provider.cloudConfigPath: {effect: restarts, machines: none, values: '/var/lib/rancher/rke2/etc/config-files/cloud-provider-config', text: *pods}

  # A ServiceMonitor is left out, since it needs definitions that the cluster may lack.
  "{rke2-cilium.hubble,rke2-cilium.hubble.relay,rke2-cilium.hubble.ui,rke2-cilium.prometheus,rke2-cilium.operator.prometheus,rke2-coredns.prometheus.service,rke2-ingress-nginx.controller.metrics}.enabled":
    {effect: restarts, machines: none, values: 'true|false|', text: *pods}
  rke2-cilium.{rollOutCiliumPods,operator.rollOutPods}: {effect: restarts, machines: none, values: 'true|false|', text: *pods}
  "{rke2-traefik,traefik}.{logs.access,accessLog}.enabled": {effect: restarts, machines: none, values: 'true|false|', text: *pods}

  "{rke2-cilium.operator.replicas,rke2-cilium.hubble.relay.replicas,rke2-cilium.hubble.ui.replicas,rke2-metrics-server.replicas}":
    {effect: none, range: [1, 10], unset: 1, text: &count "At most the number of the chart's pods changes."}
  # Fewer of them may not carry the traffic.
  "{rke2-ingress-nginx.controller.replicaCount,rke2-traefik.deployment.replicas,traefik.deployment.replicas,rke2-coredns.replicaCount,rke2-coredns.autoscaler.min}":
    {effect: none, range: [1, 10], rising: true, unset: 1, text: *count}

  # A request that fits on a small node, and a limit that leaves room. A rule compares the two.
  "{rke2-cilium,rke2-cilium.operator,rke2-coredns,rke2-ingress-nginx.controller}.resources.requests.cpu":
    {effect: restarts, machines: none, values: '([1-9]\d|[1-4]\d\d|500)m', text: *pods}
  "{rke2-cilium,rke2-cilium.operator,rke2-coredns,rke2-ingress-nginx.controller}.resources.requests.memory":
    {effect: restarts, machines: none, values: '([1-9]\d|[1-4]\d\d|50\d|51[0-2])Mi', text: *pods}
  "{rke2-cilium,rke2-cilium.operator,rke2-ingress-nginx.controller}.resources.limits.cpu":
    {effect: restarts, machines: none, values: '[1-9](000m)?|', text: *pods}
  "{rke2-cilium,rke2-cilium.operator,rke2-ingress-nginx.controller}.resources.limits.memory":
    {effect: restarts, machines: none, values: '[1-9]Gi|', text: *pods}
  rke2-coredns.resources.limits.cpu: {effect: restarts, machines: none, values: '[2-9]\d\dm|[1-9](000m)?', text: *pods}
  rke2-coredns.resources.limits.memory: {effect: restarts, machines: none, values: '(25[6-9]|2[6-9]\d|[3-9]\d\d)Mi|[1-9]Gi', text: *pods}

  # Sizes in m are ordered as minutes would be.
  rke2-ingress-nginx.controller.config.proxy-body-size: {effect: none, values: '[1-9]\d*m', rising: true, unset: 1m, text: &reload "nginx reloads with the new setting."}
  rke2-ingress-nginx.controller.config.proxy-{read,send}-timeout: {effect: none, range: [60, 3600], rising: true, unset: 60, text: *reload}
  rke2-ingress-nginx.controller.config.proxy-connect-timeout: {effect: none, range: [5, 75], rising: true, unset: 5, text: *reload}
  rke2-ingress-nginx.controller.config.{use-gzip,enable-brotli}: {effect: none, values: 'true|false|', text: *reload}
