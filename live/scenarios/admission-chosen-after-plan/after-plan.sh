kubectl --namespace fleet-default patch clusters.provisioning.cattle.io "$NAME" --type merge \
  --patch '{"spec": {"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-restricted"}}'
