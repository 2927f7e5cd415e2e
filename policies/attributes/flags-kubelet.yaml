# Ordinary tuning of the kubelet. A row's bounds are the values that start and do no harm.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.kubelet-arg, rke_config.machine_selector_config.config.kubelet-arg]
attributes:
  v:
    <<: &restarts {effect: restarts, machines: all, text: "The nodes restart with the new settings."}
    range: [0, 5]
    unset: 0
  vmodule: {<<: *restarts, values: '([\w*-]+=[0-6](,[\w*-]+=[0-6])*)?'}
  logging-format: {<<: *restarts, values: '(text|json)?'}
  log-flush-frequency: {<<: *restarts, range: [1s, 1m], unset: 5s}
  container-log-max-files: {<<: *restarts, range: [2, 50], unset: 5}
  container-log-max-size: {<<: *restarts, values: '(([1-9]\d?|[1-4]\d\d|5[01]\d)Mi?)?'}

  # The default is 110, and a node's range has 254 addresses. Under a lower limit, pods that run now may not start again.
  max-pods: {<<: *restarts, range: [110, 250], unset: 110, rising: true}
  pods-per-core: {<<: *restarts, values: '0?'}
  pod-max-pids: {<<: *restarts, values: '(-1|[1-9]\d{3,5}|[1-3]\d{6})?'}
  max-open-files: {<<: *restarts, range: [1000000, 10000000], unset: 1000000}

  # What the node keeps for itself: at most 2 CPUs, 2Gi of memory and 10Gi of disk for each flag.
  "{system,kube}-reserved": {<<: *restarts, values: '((^|,)(cpu=([1-9]\d{0,2}m|1\d{3}m|2000m|0\.\d+|1(\.\d+)?|2)|memory=(([1-9]\d{0,2}|1\d{3}|20[0-4]\d)Mi?|(0\.\d+|1(\.\d+)?|2)Gi?)|ephemeral-storage=([1-9]\d{0,3}Mi?|([1-9]|10)Gi?)|pid=([1-9]\d{0,2}|[1-4]\d{3}|5000)))*'}
  # At most 2Gi or a tenth of the memory, and 10Gi or a fifth of a disk.
  eviction-{hard,soft}: {<<: *restarts, values: '((^|,)(memory\.available<(([1-9]\d{1,2}|1\d{3}|20[0-4]\d)Mi|(0\.[1-9]\d*|1(\.\d+)?|2)Gi|([1-9]|10)%)|(node|image|container)fs\.available<(([1-9]|1\d|20)(\.\d+)?%|[1-9]\d{2,3}Mi|([1-9]|10)Gi)|((node|image|container)fs\.inodesFree|pid\.available)<([1-9]|1\d|20)(\.\d+)?%))*'}
  eviction-soft-grace-period: {<<: *restarts, values: '((^|,)(memory\.available|(node|image|container)fs\.(available|inodesFree)|pid\.available)=(\d+m\d+s|[1-9]\d*[ms]))*'}
  eviction-minimum-reclaim: {<<: *restarts, values: '((^|,)(memory\.available|(node|image|container)fs\.(available|inodesFree)|pid\.available)=(\d{1,3}Mi|[0-2]Gi|(\d|10)%))*'}
  eviction-max-pod-grace-period: {<<: *restarts, range: [0, 3600], unset: 0}
  eviction-pressure-transition-period: {<<: *restarts, range: [30s, 30m], unset: 5m}
  enforce-node-allocatable: {<<: *restarts, values: '(pods)?'}

  # Images
  image-gc-high-threshold: {<<: *restarts, range: [50, 90], unset: 85}
  image-gc-low-threshold: {<<: *restarts, range: [30, 85], unset: 80}
  minimum-image-ttl-duration: {<<: *restarts, range: [1m, 24h], unset: 2m}
  registry-qps: {<<: *restarts, range: [0, 500], unset: 5}
  registry-burst: {<<: *restarts, range: [5, 1000], unset: 10}
  node-status-max-images: {<<: *restarts, range: [-1, 1000], unset: 50}
  runtime-request-timeout: {<<: *restarts, range: [1m, 1h], unset: 2m}

  # Rates and periods
  kube-api-{qps,burst}: {<<: *restarts, range: [5, 2000], unset: 50}
  kube-api-content-type: {<<: *restarts, values: '(application/(json|vnd\.kubernetes\.protobuf))?'}
  event-qps: {<<: *restarts, range: [0, 1000], unset: 50}
  event-burst: {<<: *restarts, range: [10, 2000], unset: 100}
  node-status-update-frequency: {<<: *restarts, range: [2s, 20s], unset: 10s}
  "{sync,file-check,http-check}-frequency": {<<: *restarts, range: [5s, 5m], unset: 20s}
  "{housekeeping-interval,cpu-manager-reconcile-period}": {<<: *restarts, range: [5s, 1m], unset: 10s}
  "{global-housekeeping-interval,volume-stats-agg-period}": {<<: *restarts, range: [10s, 10m], unset: 1m}
  "{serialize-image-pulls,kernel-memcg-notification}": {<<: *restarts, values: '(true|false)?'}

  # Hardening, and defaults that are written out
  tls-min-version: {<<: *restarts, values: '(VersionTLS1[23])?'}
  # HTTP/2 needs one of the two suites in the middle.
  tls-cipher-suites: {<<: *restarts, values: '((TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256),)*TLS_ECDHE_(ECDSA|RSA)_WITH_AES_128_GCM_SHA256(,TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256))*)?'}
  streaming-connection-idle-timeout: {<<: *restarts, range: [1m, 24h], unset: 4h}
  "{authentication-token-webhook-cache-ttl,authorization-webhook-cache-authorized-ttl,authorization-webhook-cache-unauthorized-ttl}": {<<: *restarts, range: [5s, 10m], unset: 2m}
  "{anonymous-auth,contention-profiling,fail-swap-on,fail-cgroupv1,runonce}": {<<: *restarts, values: '(false)?'}
  "{authentication-token-webhook,make-iptables-util-chains,rotate-certificates,cpu-cfs-quota,seccomp-default,protect-kernel-defaults}": {<<: *restarts, values: '(true)?'}
  "{enable-server,enable-debugging-handlers,enable-controller-attach-detach,register-node,cgroups-per-qos,local-storage-capacity-isolation}": {<<: *restarts, values: '(true)?'}
  authorization-mode: {<<: *restarts, values: '(Webhook)?'}
  read-only-port: {<<: *restarts, values: '0?'}
  port: {<<: *restarts, values: '(10250)?'}
  healthz-port: {<<: *restarts, values: '(10248)?'}
  healthz-bind-address: {<<: *restarts, values: '(127\.0\.0\.1)?'}
  address: {<<: *restarts, values: '(0\.0\.0\.0)?'}
  oom-score-adj: {<<: *restarts, range: [-1000, -900], unset: -999}
  hairpin-mode: {<<: *restarts, values: '(promiscuous-bridge|hairpin-veth)?'}
  cpu-cfs-quota-period: {<<: *restarts, values: '(100ms)?'}
  # flag-disrupts finds a change of these on a running cluster.
  cgroup-driver: {<<: *restarts, values: '(systemd)?'}
  root-dir: {<<: *restarts, values: '(/var/lib/kubelet)?'}
  cpu-manager-policy: {<<: *restarts, values: '(none|static)?'}
  memory-manager-policy: {<<: *restarts, values: '(None)?'}
  topology-manager-policy: {<<: *restarts, values: '(none|best-effort)?'}
  topology-manager-scope: {<<: *restarts, values: '(container|pod)?'}
  # Taking these away is harmless.
  "{pod-infra-container-image,keep-terminated-pod-volumes,container-runtime,network-plugin,iptables-drop-bit,iptables-masquerade-bit}": {<<: *restarts, values: '()'}
