apiVersion: apps/v1
kind: Deployment
metadata: {name: vault}
spec:
  replicas: {{ .Values.replicas }}
  selector: {matchLabels: {app: vault}}
  template:
    metadata: {labels: {app: vault}}
    spec:
      containers:
        - name: vault
          image: registry.example.test/vault:1.0.0
          envFrom: [{secretRef: {name: vault-password}}]
