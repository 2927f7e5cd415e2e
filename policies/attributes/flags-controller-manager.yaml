# Ordinary tuning of the controller manager. flags-leaders.yaml has the rest.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.kube-controller-manager-arg, rke_config.machine_selector_config.config.kube-controller-manager-arg]
attributes:
  terminated-pod-gc-threshold:
    <<: &restarts {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
    range: [10, 50000]
    unset: 1000
  concurrent-{deployment,replicaset,rc,statefulset,daemonset,job,cron-job,horizontal-pod-autoscaler,ttl-after-finished}-syncs: {<<: *restarts, range: [1, 200], unset: 5}
  concurrent-{gc,namespace,resource-quota,serviceaccount-token,ephemeralvolume,validating-admission-policy-status}-syncs: {<<: *restarts, range: [1, 200], unset: 5}
  "{concurrent-service-syncs,concurrent-endpoint-syncs,concurrent-service-endpoint-syncs,mirroring-concurrent-service-endpoint-syncs}": {<<: *restarts, range: [1, 50], unset: 5}
  "{endpoint,endpointslice,mirroring-endpointslice}-updates-batch-period": {<<: *restarts, range: [0s, 5s], unset: 0s}
  "{max-endpoints-per-slice,mirroring-max-endpoints-per-subset}": {<<: *restarts, range: [50, 1000], unset: 100}
  "{namespace-sync-period,resource-quota-sync-period}": {<<: *restarts, range: [30s, 30m], unset: 5m}
  "{pvclaimbinder-sync-period,attach-detach-reconcile-sync-period,route-reconciliation-period}": {<<: *restarts, range: [5s, 5m], unset: 15s}
  min-resync-period: {<<: *restarts, range: [1h, 48h], unset: 12h}
  controller-start-interval: {<<: *restarts, range: [0s, 1s], unset: 0s}

  # Nodes. A kubelet renews its lease every 10 seconds.
  node-monitor-period: {<<: *restarts, range: [1s, 10s], unset: 5s}
  node-monitor-grace-period: {<<: *restarts, range: [16s, 5m], unset: 40s}
  node-startup-grace-period: {<<: *restarts, range: [30s, 10m], unset: 1m}
  node-eviction-rate: {<<: *restarts, range: [0.01, 1], unset: 0.1}
  secondary-node-eviction-rate: {<<: *restarts, range: [0, 0.1], unset: 0.01}
  large-cluster-size-threshold: {<<: *restarts, range: [10, 1000], unset: 50}
  unhealthy-zone-threshold: {<<: *restarts, range: [0.3, 0.75], unset: 0.55}
  node-cidr-mask-size{,-ipv4}: {<<: *restarts, values: '(24)?'}
  node-cidr-mask-size-ipv6: {<<: *restarts, values: '(64)?'}

  # Autoscaling
  horizontal-pod-autoscaler-sync-period: {<<: *restarts, range: [5s, 2m], unset: 15s}
  horizontal-pod-autoscaler-downscale-stabilization: {<<: *restarts, range: [30s, 1h], unset: 5m}
  horizontal-pod-autoscaler-{cpu-initialization-period,initial-readiness-delay}: {<<: *restarts, range: [5s, 15m], unset: 30s}
  horizontal-pod-autoscaler-tolerance: {<<: *restarts, range: [0.01, 0.3], unset: 0.1}

  # Hardening, and defaults that are written out
  cluster-signing-duration: {<<: *restarts, range: [720h, 8760h], unset: 8760h}
  legacy-service-account-token-clean-up-period: {<<: *restarts, range: [8760h, 87600h], unset: 8760h}
  "{use-service-account-credentials,allocate-node-cidrs,enable-garbage-collector,enable-dynamic-provisioning}": {<<: *restarts, values: '(true)?'}
  "{disable-attach-detach-reconcile-sync,enable-hostpath-provisioner,configure-cloud-routes}": {<<: *restarts, values: '(false)?'}
  secure-port: {<<: *restarts, values: '(10257)?'}
  controllers: {<<: *restarts, values: '(\*(,(tokencleaner|bootstrapsigner|-service|-route|-cloud-node-lifecycle))*)?'}
  cloud-provider: {<<: *restarts, values: '(external)?'}
  # Taking these away is harmless.
  "{pod-eviction-timeout,horizontal-pod-autoscaler-upscale-delay,horizontal-pod-autoscaler-downscale-delay,volume-host-allow-local-loopback}": {<<: *restarts, values: '()'}
