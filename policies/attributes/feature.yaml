# Rancher's feature flags.
types: [rancher2_feature]
attributes:
  "(created)": {effect: unjudged, text: "It switches a feature that Rancher has already. What that does depends on the feature."}
  "(deleted)": {effect: none, text: "Only the state changes; the feature stays as it was last set."}
  name: {effect: none, text: "A new value sets that feature, and leaves the old one as it is."}
  value: {effect: unjudged, text: "What switching a feature does depends on the feature."}
