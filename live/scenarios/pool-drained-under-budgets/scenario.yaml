# The new cluster is not connected, so the nodes of its pool batch are plain objects in the connected one.
# e2e/running_test.go points the recorded plan there, and holds the report against the lines that were observed.
story: A pool that is drained is removed, and the eviction API is asked about a pod under each kind of disruption budget.
alone: true
findings:
  - rule: machines-removed
    severity: warning
    address: rancher2_cluster_v2.this
    mentions: ["batch"]
outcome:
  erased:
    rancher2_cluster_v2.this: [spec.rkeConfig.machinePools.batch]
  pools:
    ${name}/batch: {from: 2, to: 0}
  observed:
    - all-three refused
    - bare-counted evicted
    - bare-scaled refused
    - most-percent refused
    - no-limit refused
    - none-unavailable refused
    - one-percent evicted
    - some-percent evicted
    - two-budgets refused
    - two-of-three evicted
    - unready evicted
    - with-daemon refused
