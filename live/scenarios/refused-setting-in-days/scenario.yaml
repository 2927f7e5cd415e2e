story: Inactive users are to be disabled after "90d".
findings:
  - rule: setting-refused
    severity: error
    address: rancher2_setting.retention
    mentions: ["2160h"]
outcome:
  refused: unknown unit
