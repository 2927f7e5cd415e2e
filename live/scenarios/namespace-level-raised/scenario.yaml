story: A namespace goes to restricted. It holds a pod that meets that level, one that does not, and an idle cron job.
findings:
  - rule: admission-tightened
    severity: warning
    address: rancher2_namespace.web
    mentions: ["2 workloads", "Deployment shop fails: seccompProfile", "CronJob report (no pod now)"]
outcome:
  set:
    rancher2_namespace.web: {metadata.labels.pod-security.kubernetes.io/enforce: restricted}
  observed:
    - "shop-5d9c7-a: seccompProfile"
    - pods "report" is forbidden
