story: A setting's name is misspelt, so Rancher makes a new one and leaves the real one as it is.
findings:
  - rule: edit-ignored
    severity: warning
    address: rancher2_setting.this
    mentions: ["ui-banner-colour"]
outcome:
  created: [rancher2_setting.this]
