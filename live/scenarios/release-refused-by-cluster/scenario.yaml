story: Three upgrades ask for an API that the cluster lacks, a port that cannot be, and a claim that someone else has made.
findings:
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["api"]
    mentions: [Monitor]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["range"]
    mentions: [port]
  - rule: release-refused
    severity: error
    address: rancher2_app_v2.shop["taken"]
    mentions: [taken-uploads]
outcome:
  releases:
    rancher2_app_v2.shop["api"]:
      refused: no matches for kind "Monitor"
    rancher2_app_v2.shop["range"]:
      refused: must be between 1 and 65535
    rancher2_app_v2.shop["taken"]:
      refused: exists and cannot be imported
