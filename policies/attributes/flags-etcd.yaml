# Ordinary tuning of etcd. RKE2 and K3s write these flags into etcd's config file.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.etcd-arg, rke_config.machine_selector_config.config.etcd-arg]
attributes:
  snapshot-count:
    <<: &restarts {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
    range: [1000, 200000]
    unset: 10000
  "{max-snapshots,max-wals}": {<<: *restarts, range: [3, 50], unset: 5}
  # etcd's makers advise 8Gi at most.
  quota-backend-bytes: {<<: *restarts, range: [2147483648, 8589934592], unset: 2147483648, rising: true}
  max-request-bytes: {<<: *restarts, range: [1572864, 33554432], unset: 1572864, rising: true}
  max-txn-ops: {<<: *restarts, range: [128, 10000], unset: 128}
  heartbeat-interval: {<<: *restarts, range: [100, 1000], unset: 500}
  election-timeout: {<<: *restarts, range: [1000, 20000], unset: 5000}
  auto-compaction-mode: {<<: *restarts, values: '(periodic|revision)?'}
  auto-compaction-retention: {<<: *restarts, values: '(\d{1,6}|([5-9]|[1-9]\d{1,2})m|[1-9]\d?h(0m0s)?)?'}
  "{experimental-,}compaction-batch-limit": {<<: *restarts, range: [100, 10000], unset: 1000}
  backend-batch-limit: {<<: *restarts, range: [0, 100000], unset: 0}
  backend-bbolt-freelist-type: {<<: *restarts, values: '(map|array)?'}
  log-level: {<<: *restarts, values: '(debug|info|warn|error)?'}
  log-format: {<<: *restarts, values: '(json|console)?'}
  logger: {<<: *restarts, values: '(zap)?'}
  metrics: {<<: *restarts, values: '(basic|extensive)?'}
  listen-metrics-urls: {<<: *restarts, values: '(http://127\.0\.0\.1:2381)?'}

  # Hardening, and defaults that are written out
  tls-min-version: {<<: *restarts, values: '(TLS1\.[23])?'}
  # The config file takes a list, which is written in brackets.
  cipher-suites: {<<: *restarts, values: '(\[(TLS_ECDHE_(ECDSA|RSA)_WITH_(AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?|AES_128_GCM_SHA256), ?)*TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256(, ?TLS_ECDHE_(ECDSA|RSA)_WITH_(AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?|AES_128_GCM_SHA256))*\])?'}
  "{client-cert-auth,peer-client-cert-auth,pre-vote,strict-reconfig-check,experimental-initial-corrupt-check}": {<<: *restarts, values: '(true)?'}
  "{auto-tls,peer-auto-tls,enable-pprof,enable-v2,unsafe-no-fsync,force-new-cluster}": {<<: *restarts, values: '(false)?'}
  initial-election-tick-advance: {<<: *restarts, values: '(true|false)?'}
