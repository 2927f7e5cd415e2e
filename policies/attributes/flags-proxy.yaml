# Ordinary tuning of kube-proxy. A row's bounds are the values that start and do no harm.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.kube-proxy-arg, rke_config.machine_selector_config.config.kube-proxy-arg]
attributes:
  v:
    <<: &restarts {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
    range: [0, 5]
    unset: 0
  vmodule: {<<: *restarts, values: '([\w*-]+=[0-6](,[\w*-]+=[0-6])*)?'}
  logging-format: {<<: *restarts, values: '(text|json)?'}
  log-flush-frequency: {<<: *restarts, range: [1s, 1m], unset: 5s}
  kube-api-{qps,burst}: {<<: *restarts, range: [5, 1000], unset: 10}
  kube-api-content-type: {<<: *restarts, values: '(application/(json|vnd\.kubernetes\.protobuf))?'}
  config-sync-period: {<<: *restarts, range: [1m, 1h], unset: 15m}
  "{iptables,ipvs}-sync-period": {<<: *restarts, range: [5s, 10m], unset: 30s}
  "{iptables,ipvs}-min-sync-period": {<<: *restarts, range: [0s, 30s], unset: 1s}

  # Connection tracking. Zero leaves the kernel's setting alone.
  conntrack-max-per-core: {<<: *restarts, values: '(0|3[2-9]\d{3}|[4-9]\d{4}|[1-9]\d{5}|1\d{6})?'}
  conntrack-min: {<<: *restarts, range: [65536, 4194304], unset: 131072}
  conntrack-tcp-timeout-established: {<<: *restarts, values: '(0s?|([1-9]\d?|1[01]\d|120)h(0m0s)?|([3-9]\d|[1-9]\d{2,3})m(0s)?|([2-9]\d{3}|[1-9]\d{4}|[1-4]\d{5})s)?'}
  conntrack-tcp-timeout-close-wait: {<<: *restarts, values: '(0s?|[12]h(0m0s)?|[1-9]\d?m(0s)?|([3-9]\d|[1-9]\d{2,3})s)?'}
  conntrack-udp-timeout{,-stream}: {<<: *restarts, range: [10s, 30m], unset: 30s}
  "{conntrack-tcp-be-liberal,ipvs-strict-arp,bind-address-hard-fail}": {<<: *restarts, values: '(true|false)?'}

  # IPVS
  ipvs-scheduler: {<<: *restarts, values: '(rr|wrr|lc|wlc|sh|sed|nq)?'}
  ipvs-tcp-timeout: {<<: *restarts, range: [15m, 24h], unset: 15m}
  ipvs-{tcpfin,udp}-timeout: {<<: *restarts, range: [10s, 30m], unset: 2m}

  # Hardening, and defaults that are written out
  # flag-disrupts finds a change of mode on a running cluster.
  proxy-mode: {<<: *restarts, values: '(iptables|ipvs|nftables)?'}
  metrics-bind-address: {<<: *restarts, values: '(127\.0\.0\.1(:10249)?)?'}
  healthz-bind-address: {<<: *restarts, values: '((127\.0\.0\.1|0\.0\.0\.0)(:10256)?)?'}
  "{profiling,masquerade-all,cleanup,init-only}": {<<: *restarts, values: '(false)?'}
  iptables-localhost-nodeports: {<<: *restarts, values: '(true)?'}
  iptables-masquerade-bit: {<<: *restarts, values: '(14)?'}
  oom-score-adj: {<<: *restarts, range: [-1000, -900], unset: -999}
