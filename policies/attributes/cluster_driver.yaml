# Cluster drivers. drivers.yaml has the rest.
types: [rancher2_cluster_driver]
attributes:
  actual_url: {effect: unjudged, text: "It is Rancher's own record of where the driver's program came from."}
