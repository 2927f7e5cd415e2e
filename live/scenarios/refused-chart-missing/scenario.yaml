story: An app names a chart that its repository lacks.
findings:
  - rule: chart-missing
    severity: error
    address: rancher2_app_v2.mesh
    mentions: ["no-such-chart"]
outcome:
  refused: no chart name found
needs: [charts]
