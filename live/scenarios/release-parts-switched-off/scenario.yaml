story: Three apps switch off their ingress, their network policy and their admission webhook.
findings:
  - rule: release-stops-serving
    severity: warning
    address: rancher2_app_v2.shop["ingress"]
  - rule: release-drops-safeguard
    severity: warning
    address: rancher2_app_v2.shop["policy"]
  - rule: release-drops-safeguard
    severity: warning
    address: rancher2_app_v2.shop["webhook"]
    mentions: ["${name}-webhook"]
outcome:
  releases:
    rancher2_app_v2.shop["ingress"]:
      objects:
        Ingress ${name}/ingress: delete
    rancher2_app_v2.shop["policy"]:
      objects:
        NetworkPolicy ${name}/policy: delete
    rancher2_app_v2.shop["webhook"]:
      objects:
        ValidatingWebhookConfiguration ${name}-webhook: delete
