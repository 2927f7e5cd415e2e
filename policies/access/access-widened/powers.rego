# The powers of a role that are worth a warning. Each has the `attribute` that gives it, a `text`, and the `key` that a waiver goes by.
package cattleguard.rules["access-widened"].powers

import data.cattleguard.lib.access
import data.cattleguard.lib.value

of(values) := union({_wide_rules(values), in_namespaces(values), _in_every_cluster(values), _inherited(values)})

# in_namespaces are those that a global role has in a namespace of every downstream cluster.
in_namespaces(values) := {power |
	some entry in value.items(values, "inherited_namespaced_rules")
	namespace := value.text(entry, "namespace")
	some rule in access.rules_in(entry, "rules")
	_is_wide_in(namespace, rule)
	power := {
		"key": ["namespace", namespace, rule],
		"attribute": "inherited_namespaced_rules",
		"text": $"{access.describe(rule)} in namespace {namespace} of every downstream cluster",
	}
}

# are_unknown is true if what a rule allows is not known until apply.
are_unknown(values) if {
	some attribute in array.concat(_rule_lists(values), ["inherited_namespaced_rules"])
	walk(value.items(values, attribute), [path, "(unknown)"])
	some step in path
	step in {"resources", "verbs"}
}

_wide_rules(values) := {{"key": rule, "attribute": attribute, "text": access.describe(rule)} |
	some attribute in _rule_lists(values)
	some rule in access.rules_in(values, attribute)
	access.is_wide(rule)
}

_rule_lists(values) := ["rules", "external_rules"] if {
	values.external == true
} else := ["rules"]

_is_wide_in(_, rule) if access.is_wide(rule)

# The cluster's own controllers run there, so whoever gets at their credentials has the cluster.
_is_wide_in(namespace, rule) if {
	regex.match(`^(kube-system|cattle-(.*-)?system)$`, namespace)
	_yields_credentials(rule)
}

_yields_credentials(rule) if {
	some resource in rule.resources
	resource in {"secrets", "serviceaccounts/token", "pods/exec", "pods/attach"}
}

_yields_credentials(rule) if {
	some resource in rule.resources
	resource in {"pods", "deployments", "daemonsets", "statefulsets", "replicasets", "jobs", "cronjobs", "helmcharts"}
	some verb in rule.verbs
	verb in {"*", "create", "update", "patch"}
}

_in_every_cluster(values) := {power |
	some id in value.items(values, "inherited_cluster_roles")
	is_string(id)
	power := {"key": ["everywhere", id], "attribute": "inherited_cluster_roles", "text": $"role {id} in every downstream cluster"}
}

_inherited(values) := {{"key": ["inherited", id], "attribute": "role_template_ids", "text": $"all that {id} may do"} |
	some id in value.items(values, "role_template_ids")
	id in {"cluster-owner", "cluster-admin", "project-owner", "admin"}
}
