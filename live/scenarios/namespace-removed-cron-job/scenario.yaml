story: A namespace that holds only an idle cron job is removed.
watch:
  the cron job: /k8s/clusters/${cluster}/apis/batch/v1/namespaces/${name}-web/cronjobs/report
findings:
  - rule: namespace-deleted
    severity: error
    address: rancher2_namespace.web
    mentions: ["report"]
outcome:
  gone: [rancher2_namespace.web, the cron job]
