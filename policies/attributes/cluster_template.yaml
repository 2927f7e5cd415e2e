# RKE1 cluster templates, which providers up to 8 have.
types: [rancher2_cluster_template]
attributes:
  "{name,description}": {effect: none, text: "Only the text that Rancher shows changes."}
  default_revision_id: {effect: none, text: "The provider sets it."}
  members.*: {effect: grants, text: "It says who may use or edit the template."}
  template_revisions: {effect: none, text: "A revision is added, or an unused one goes."}
  template_revisions.default: {effect: none, text: "Only clusters that are created later go by it."}
  template_revisions.*: {effect: none, text: "No cluster changes until it is moved to the revision."}
