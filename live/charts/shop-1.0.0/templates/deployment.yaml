apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app: {{ .Values.nameOverride | default .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Values.nameOverride | default .Release.Name }}
    spec:
      containers:
        - name: shop
          image: registry.example.test/shop:1.0.0
          env:
            - name: CLUSTER
              value: {{ required "the provider adds the cluster's name" .Values.global.cattle.clusterName | quote }}
          securityContext:
            privileged: {{ .Values.privileged }}
