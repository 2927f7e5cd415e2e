apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    app: {{ .Values.nameOverride | default .Release.Name }}
  ports:
    - port: {{ .Values.service.port }}
