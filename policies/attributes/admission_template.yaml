# Pod Security admission templates.
types: [rancher2_pod_security_admission_configuration_template]
attributes:
  name: {effect: none, text: "A new value replaces the template."}
  description: {effect: none, text: "Only the text that Rancher shows changes."}
  defaults.{audit,audit_version,enforce,enforce_version,warn,warn_version}: {effect: none, text: "Each cluster picks it up at its own next update."}
  exemptions.{namespaces,runtime_classes,usernames}: {effect: none, text: "Each cluster picks it up at its own next update."}
