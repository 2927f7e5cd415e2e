nameOverride: ""
replicas: 1
privileged: false
service: {port: 80}
persistence: {enabled: false, keep: false, storageClass: standard}
database: {enabled: false, size: 10Gi}
ingress: {enabled: false, host: ""}
networkPolicy: {enabled: false}
webhook: {enabled: false}
rbac: {clusterAdmin: false}
monitor: {enabled: false}
