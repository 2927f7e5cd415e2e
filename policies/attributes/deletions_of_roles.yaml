# The rules find every holder of a role, but are silent for a built-in one, which the provider does not delete.
types: [rancher2_global_role, rancher2_role_template]
attributes:
  "(deleted)": {effect: none, text: "Nobody loses access by it: the role is unused, or it is built in and only leaves the state."}
