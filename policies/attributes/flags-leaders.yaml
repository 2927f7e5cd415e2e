# Ordinary tuning that the controller managers and the scheduler share.
types: [rancher2_cluster_v2]
under:
  - rke_config.machine_global_config.kube-controller-manager-arg
  - rke_config.machine_global_config.kube-cloud-controller-manager-arg
  - rke_config.machine_global_config.kube-scheduler-arg
  - rke_config.machine_selector_config.config.kube-controller-manager-arg
  - rke_config.machine_selector_config.config.kube-cloud-controller-manager-arg
  - rke_config.machine_selector_config.config.kube-scheduler-arg
attributes:
  v:
    <<: &restarts {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
    range: [0, 5]
    unset: 0
  vmodule: {<<: *restarts, values: '([\w*-]+=[0-6](,[\w*-]+=[0-6])*)?'}
  logging-format: {<<: *restarts, values: '(text|json)?'}
  log-flush-frequency: {<<: *restarts, range: [1s, 1m], unset: 5s}
  tls-min-version: {<<: *restarts, values: '(VersionTLS1[23])?'}
  # HTTP/2 needs one of the two suites in the middle.
  tls-cipher-suites: {<<: *restarts, values: '((TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256),)*TLS_ECDHE_(ECDSA|RSA)_WITH_AES_128_GCM_SHA256(,TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256))*)?'}
  "{profiling,contention-profiling}": {<<: *restarts, values: '(false)?'}
  bind-address: {<<: *restarts, values: '(127\.0\.0\.1|::1)?'}
  "{authentication-token-webhook-cache-ttl,authorization-webhook-cache-authorized-ttl,authorization-webhook-cache-unauthorized-ttl}": {<<: *restarts, range: [5s, 10m], unset: 10s}
  authorization-always-allow-paths: {<<: *restarts, values: '(/healthz,/readyz,/livez)?'}
  http2-max-streams-per-connection: {<<: *restarts, range: [100, 10000], unset: 1000}
  kube-api-{qps,burst}: {<<: *restarts, range: [20, 5000], unset: 50}
  kube-api-content-type: {<<: *restarts, values: '(application/(json|vnd\.kubernetes\.protobuf))?'}
  leader-elect: {<<: *restarts, values: '(true)?'}
  leader-elect-lease-duration: {<<: *restarts, range: [10s, 5m], unset: 15s}
  leader-elect-renew-deadline: {<<: *restarts, range: [5s, 4m], unset: 10s}
  leader-elect-retry-period: {<<: *restarts, range: [1s, 1m], unset: 2s}
  leader-elect-resource-lock: {<<: *restarts, values: '(leases)?'}
