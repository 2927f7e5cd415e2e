# Rancher acts on its own annotations of a cluster: one moves it to another Fleet workspace, and another restarts its servers.
types: [rancher2_cluster, rancher2_cluster_v2]
attributes:
  annotations.{cattle,rancher,*.cattle,*.rancher}.io/*: {effect: unjudged, text: "Rancher may act on this annotation."}
  labels.{cattle,rancher,*.cattle,*.rancher}.io/*: {effect: unjudged, text: "Rancher may act on this label."}
  annotations.field.cattle.io/description: {effect: none, text: "Only the text that Rancher shows changes."}
  annotations: {effect: unjudged, text: "They are not known until apply, and Rancher acts on some annotations of a cluster."}
