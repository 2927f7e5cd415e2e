# The names for which Rancher would write a HelmChartConfig on each server.
kubectl --context local -n fleet-default get rkecontrolplanes.rke.cattle.io "$NAME" \
  -o go-template='{{range $name, $_ := .spec.chartValues}}{{println $name}}{{end}}'
