# EKS clusters.
types: [rancher2_cluster]
under: [eks_config_v2]
attributes:
  cloud_credential_id: {effect: none, values: '.+', text: "Later calls to AWS use it."}
  kubernetes_version: {effect: restarts, machines: all, text: "AWS upgrades the control plane, and then replaces the nodes of each group, to which the provider gives the same version."}
  tags.*: {effect: none, text: "Only the tags in AWS change."}
  logging_types: {effect: none, text: "AWS keeps more control plane logs."}
  "{private_access,public_access,public_access_sources}": {effect: unjudged, text: "It says who can reach the API server, Rancher included."}
  "{imported,ip_family,kms_key,name,region,secrets_encryption,security_groups,service_role,subnets}": {effect: unjudged, text: "It is meant to be set once, when the cluster is made or imported."}
  node_groups: {effect: none, text: "A node group is added, or an empty one goes."}
  node_groups.name: {effect: none, text: "A new name makes a new node group."}
  node_groups.desired_size: {effect: none, text: "Machines are added."}
  node_groups.min_size: {effect: none, text: "Only the group's scaling settings change."}
  node_groups.max_size: {effect: none, rising: true, text: "It says how far the group may grow; nodes above a lower limit go."}
  node_groups.{labels,tags}.*: {effect: none, text: "AWS updates the group in place."}
  node_groups.version: {effect: none, text: "The provider sets it."}
  node_groups.{disk_size,ec2_ssh_key,image_id,instance_type,resource_tags.*,launch_template.version}: {effect: none, text: "No running node is replaced for it."}
  node_groups.user_data: {effect: none, content: true, text: "Each node that the group makes runs it."}
  node_groups.{gpu,node_role,request_spot_instances,spot_instance_types,subnets,launch_template.id,launch_template.name}: {effect: unjudged, text: "It is meant to be set once, when the group is made."}
