# OKE clusters. A separate driver carries these out, and what it does has not been established.
types: [rancher2_cluster]
under: [oke_config]
attributes:
  description: {effect: none, text: "Only the text that Oracle shows changes."}
  "{fingerprint,private_key_contents,private_key_passphrase,user_ocid}": {effect: none, values: '.+', text: "Later calls to Oracle use it."}
  "{kubernetes_version,quantity_per_subnet,limit_node_count,eviction_grace_duration,force_delete_after_grace_duration}": {effect: unjudged, text: "The OKE driver upgrades or scales the cluster by it."}
  "{custom_boot_volume_size,flex_memory_in_gbs,flex_ocpus,node_image,node_public_key_contents,node_shape,node_user_data_contents}": {effect: unjudged, text: "It says how the OKE driver makes nodes."}
  "{cluster_type,compartment_id,enable_kubernetes_dashboard,image_verification_kms_key_id,kms_key_id,region,tenancy_id}": {effect: unjudged, text: "It is meant to be set once, when the cluster is made."}
  "{control_plane_subnet_name,enable_private_control_plane,enable_private_nodes,load_balancer_subnet_name_1,load_balancer_subnet_name_2}": {effect: unjudged, text: "It says how the OKE driver lays out the network."}
  "{node_pool_dns_domain_name,node_pool_subnet_name,pod_cidr,pod_network,pod_subnet_name,quantity_of_node_subnets}": {effect: unjudged, text: "It says how the OKE driver lays out the network."}
  "{service_cidr,service_dns_domain_name,skip_vcn_delete,vcn_compartment_id,vcn_name,worker_node_ingress_cidr}": {effect: unjudged, text: "It says how the OKE driver lays out the network."}
