# Ordinary tuning of the scheduler. flags-leaders.yaml has the rest.
types: [rancher2_cluster_v2]
under: [rke_config.machine_global_config.kube-scheduler-arg, rke_config.machine_selector_config.config.kube-scheduler-arg]
attributes:
  pod-max-in-unschedulable-pods-duration:
    <<: &restarts {effect: restarts, machines: servers, text: "The servers restart with the new settings."}
    range: [30s, 30m]
    unset: 5m
  secure-port: {<<: *restarts, values: '(10259)?'}
