# Ordinary tuning of the API server. A row's bounds are the values that start and do no harm.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.kube-apiserver-arg, rke_config.machine_selector_config.config.kube-apiserver-arg]
attributes:
  v:
    <<: &restarts {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
    range: [0, 5]
    unset: 0
  vmodule: {<<: *restarts, values: '([\w*-]+=[0-6](,[\w*-]+=[0-6])*)?'}
  logging-format: {<<: *restarts, values: '(text|json)?'}
  log-flush-frequency: {<<: *restarts, range: [1s, 1m], unset: 5s}

  # Load
  max-requests-inflight: {<<: *restarts, range: [200, 10000], unset: 400}
  max-mutating-requests-inflight: {<<: *restarts, range: [100, 5000], unset: 200}
  request-timeout: {<<: *restarts, range: [30s, 10m], unset: 1m}
  min-request-timeout: {<<: *restarts, range: [300, 7200], unset: 1800}
  goaway-chance: {<<: *restarts, range: [0, 0.02], unset: 0}
  http2-max-streams-per-connection: {<<: *restarts, range: [100, 10000], unset: 1000}
  delete-collection-workers: {<<: *restarts, range: [1, 100], unset: 1}
  kubelet-timeout: {<<: *restarts, range: [5s, 1m], unset: 5s}
  event-ttl: {<<: *restarts, range: [10m, 168h], unset: 1h}
  lease-reuse-duration-seconds: {<<: *restarts, range: [10, 600], unset: 60}
  default-watch-cache-size: {<<: *restarts, range: [100, 10000], unset: 100}
  watch-cache-sizes: {<<: *restarts, values: '([a-z0-9.]+#[1-9]\d{1,4}(,[a-z0-9.]+#[1-9]\d{1,4})*)?'}
  etcd-compaction-interval: {<<: *restarts, range: [1m, 30m], unset: 5m}
  "{etcd-count-metric-poll-period,etcd-db-metric-poll-interval}": {<<: *restarts, range: [10s, 1h], unset: 1m}
  etcd-{healthcheck,readycheck}-timeout: {<<: *restarts, range: [2s, 30s], unset: 2s}
  storage-initialization-timeout: {<<: *restarts, range: [1m, 10m], unset: 1m}
  default-{not-ready,unreachable}-toleration-seconds: {<<: *restarts, range: [20, 3600], unset: 300}

  # Starting and stopping
  livez-grace-period: {<<: *restarts, range: [0s, 5m], unset: 0s}
  "{shutdown-delay-duration,shutdown-watch-termination-grace-period}": {<<: *restarts, range: [0s, 2m], unset: 0s}
  "{shutdown-send-retry-after,enable-aggregator-routing,encryption-provider-config-automatic-reload}": {<<: *restarts, values: '(true|false)?'}

  # The audit log. Zero is no limit. flag-drops-protection finds a first value that is below the benchmark's.
  audit-log-maxage: {<<: *restarts, range: [1, 3650], unset: 30}
  audit-log-maxbackup: {<<: *restarts, range: [1, 100], unset: 10}
  audit-log-maxsize: {<<: *restarts, range: [1, 1024], unset: 100}
  audit-log-path: {<<: *restarts, values: '/var/(log|lib/rancher)/[\w./-]+\.(log|json)'}
  audit-log-format: {<<: *restarts, values: '(json)?'}
  audit-log-mode: {<<: *restarts, values: '(blocking|blocking-strict)?'}
  audit-webhook-mode: {<<: *restarts, values: '(batch)?'}
  audit-{log,webhook}-version: {<<: *restarts, values: '(audit\.k8s\.io/v1)?'}
  "{audit-log-compress,audit-webhook-batch-throttle-enable}": {<<: *restarts, values: '(true|false)?'}
  audit-{log,webhook}-batch-buffer-size: {<<: *restarts, range: [10000, 200000], unset: 10000}
  audit-{log,webhook}-batch-max-size: {<<: *restarts, range: [1, 5000], unset: 400}
  audit-{log,webhook}-batch-max-wait: {<<: *restarts, range: [1s, 1m], unset: 30s}
  audit-webhook-batch-throttle-{qps,burst}: {<<: *restarts, range: [10, 1000], unset: 15}
  audit-webhook-initial-backoff: {<<: *restarts, range: [1s, 1m], unset: 10s}

  # Hardening, and defaults that are written out
  tls-min-version: {<<: *restarts, values: '(VersionTLS1[23])?'}
  # HTTP/2 needs one of the two suites in the middle.
  tls-cipher-suites: {<<: *restarts, values: '((TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256),)*TLS_ECDHE_(ECDSA|RSA)_WITH_AES_128_GCM_SHA256(,TLS_(ECDHE_(ECDSA|RSA)_WITH_(AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305(_SHA256)?)|RSA_WITH_AES_(128_GCM_SHA256|256_GCM_SHA384)|AES_128_GCM_SHA256|AES_256_GCM_SHA384|CHACHA20_POLY1305_SHA256))*)?'}
  "{anonymous-auth,profiling,contention-profiling,enable-logs-handler}": {<<: *restarts, values: '(false)?'}
  "{service-account-lookup,allow-privileged,watch-cache,enable-priority-and-fairness,enable-garbage-collector}": {<<: *restarts, values: '(true)?'}
  "{aggregator-reject-forwarding-redirect,enable-bootstrap-token-auth}": {<<: *restarts, values: '(true)?'}
  service-account-extend-token-expiration: {<<: *restarts, values: '(true|false)?'}
  service-account-max-token-expiration: {<<: *restarts, range: [1h, 8760h], unset: 8760h, falling: true}
  authorization-mode: {<<: *restarts, values: '(Node,RBAC|RBAC,Node)?'}
  "{authentication-token-webhook-cache-ttl,authorization-webhook-cache-authorized-ttl,authorization-webhook-cache-unauthorized-ttl}": {<<: *restarts, range: [5s, 10m], unset: 2m}
  strict-transport-security-directives: {<<: *restarts, values: 'max-age=\d+(,includeSubDomains)?(,preload)?'}
  kubelet-preferred-address-types: {<<: *restarts, values: '(InternalIP(,(ExternalIP|Hostname|InternalDNS|ExternalDNS))*)?'}
  service-node-port-range: {<<: *restarts, values: '((2\d{4}|30000)-32767)?'}
  storage-backend: {<<: *restarts, values: '(etcd3)?'}
  endpoint-reconciler-type: {<<: *restarts, values: '(lease)?'}
  # admission-weakened finds a plugin that leaves the first list, or joins the second. These plugins need no file.
  enable-admission-plugins: {<<: *restarts, values: '((^|,)(NodeRestriction|AlwaysPullImages|DenyServiceExternalIPs|ExtendedResourceToleration|NamespaceExists|PodNodeSelector|PodTolerationRestriction|NamespaceLifecycle|LimitRanger|ServiceAccount|TaintNodesByCondition|PodSecurity|Priority|Default(TolerationSeconds|StorageClass|IngressClass)|StorageObjectInUseProtection|PersistentVolumeClaimResize|RuntimeClass|Certificate(Approval|Signing|SubjectRestriction)|(Mutating|Validating)AdmissionWebhook|ValidatingAdmissionPolicy|ResourceQuota))*'}
  # flag-locks-out finds it if one of these goes and is missed.
  oidc-{client-id,username-claim,username-prefix,groups-claim,groups-prefix,ca-file,signing-algs,required-claim}: {<<: *restarts, values: '()'}
  # Taking these away is harmless.
  "{disable-admission-plugins,cors-allowed-origins,cloud-config,insecure-port,debug-socket-path}": {<<: *restarts, values: '()'}
  cloud-provider: {<<: *restarts, values: '(external)?'}
