apiVersion: v1
kind: ConfigMap
metadata: {name: backups}
data: {keep: "7"}
