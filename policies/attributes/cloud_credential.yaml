# Cloud credentials. policies/account has what their keys do to the clusters that back up with them.
types: [rancher2_cloud_credential]
attributes:
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  driver: {effect: none, text: "The provider sets it."}
  # Rancher keeps the old value of a field that is emptied.
  "{amazonec2,azure,digitalocean,google,harvester,linode,nutanix,openstack,vsphere}_credential_config.*": {effect: none, values: '.+', text: "Later calls to the cloud use the new values; whether they work is not checked."}
  s3_credential_config.*: {effect: unjudged, text: "The etcd nodes of each cluster that backs up with it may restart."}
