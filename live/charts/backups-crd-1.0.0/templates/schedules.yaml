apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: schedules.{{ .Release.Namespace }}.example.test
spec:
  group: {{ .Release.Namespace }}.example.test
  scope: Namespaced
  names: {kind: Schedule, plural: schedules}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
