{{- if .Values.monitor.enabled }}
apiVersion: metrics.example.test/v1
kind: Monitor
metadata:
  name: {{ .Release.Name }}
{{- end }}
