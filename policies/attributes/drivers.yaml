# What node drivers and cluster drivers have in common.
types: [rancher2_node_driver, rancher2_cluster_driver]
attributes:
  "(created)": {effect: unjudged, text: "Rancher downloads the driver's program, and runs it with cloud credentials."}
  "(deleted)": {effect: none, text: "No cluster loses its driver: this one is unused, or it is built in and only leaves the state."}
  "{url,checksum,builtin}": {effect: unjudged, text: "It says which program Rancher runs, with cloud credentials, for the clusters that use the driver."}
  active: {effect: unjudged, text: "Rancher runs the program of an active driver, and takes no settings for an inactive one."}
  name: {effect: unjudged, text: "Clusters and credentials find their driver by its name."}
  ui_url: {effect: unjudged, text: "The browsers of Rancher's users run the script at this address."}
  whitelist_domains: {effect: unjudged, text: "Rancher passes users' requests on to these domains, and can add cloud credentials to them."}
