story: An app's pods become privileged, in a namespace that enforces the baseline level.
findings:
  - rule: release-pods-refused
    severity: error
    address: rancher2_app_v2.shop
    mentions: [baseline, privileged]
outcome:
  releases:
    rancher2_app_v2.shop:
      objects:
        Deployment ${name}/shop: restart
  observed: ['violates PodSecurity "baseline:latest": privileged']
