# Who holds which role where, whatever the bindings' addresses do.
package cattleguard.lib.access

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.subjects
import data.cattleguard.lib.value

binding_types := ["rancher2_cluster_role_template_binding", "rancher2_global_role_binding", "rancher2_project_role_template_binding"]

bindings := [change |
	some type in binding_types
	some change in changes.of(type)
]

# grants has one entry for each id of a binding's subject, since a user may be named by either of two.
grants(values) := {[subject, role(values), scope(values)] |
	some attribute in ["user_id", "user_principal_id", "group_id", "group_principal_id"]
	subject := trim_prefix(value.text(values, attribute), "local://")
	not subject in {"", "(unknown)"}
}

role(values) := value.first([value.text(values, "role_template_id"), value.text(values, "global_role_id")])

scope(values) := value.first([value.text(values, "project_id"), value.text(values, "cluster_id")])

# survives is true if, after the run, some binding in a plan still gives what this one gave.
survives(change) if {
	some grant in grants(change.before)
	grant in _granted_later
}

_granted_later := {grant |
	some change in bindings
	some grant in grants(_lasting_values(change))
}

_lasting_values(change) := change.before if {
	change.action == "forget"
} else := change.after

# may_survive is true if the replacement differs only in what is not known until apply.
may_survive(change) if {
	change.action == "replace"
	every path in change.replace_paths {
		change.after[path] == "(unknown)"
	}
}

subject_name(values) := $"group {group}" if {
	group := _known(values, ["group_principal_id", "group_id"])
} else := $"user {subjects.user_name(_known(values, ["user_id", "user_principal_id"]))}" if {
	_known(values, ["user_id", "user_principal_id"])
} else := "a new user"

_known(values, attributes) := [found |
	some attribute in attributes
	found := value.text(values, attribute)
	not found in {"", "(unknown)"}
][0]

# role_and_scope reads "role project-member in project c-1:p-1".
role_and_scope(values) := $"global role {_role_name(values)}" if {
	value.text(values, "global_role_id") != ""
} else := "a role" if {
	scope(values) == ""
} else := $"role {_role_name(values)} in cluster {live.cluster_name(values.cluster_id)}" if {
	value.text(values, "project_id") == ""
} else := "a role in a new project" if {
	values.project_id == "(unknown)"
} else := $"role {_role_name(values)} in project {object.get(_names, values.project_id, values.project_id)}"

_role_name(values) := object.get(_names, role(values), replace(role(values), "(unknown)", "(new)"))

_names := index.unique({[change.id, changes.name(change)] |
	some type in ["rancher2_project", "rancher2_role_template", "rancher2_global_role"]
	some change in changes.of(type)
	change.id != ""
})

# wide_rules are a role's rules that reach every kind of object, or let their holder become more.
wide_rules(values) := {rule |
	some rule in rules_in(values, "rules")
	is_wide(rule)
}

# rules_in reads a list of rules, whatever the order of each one's words.
rules_in(values, attribute) := {rule |
	some written in value.items(values, attribute)
	rule := {name: sort(value.words(written, name)) | some name in ["api_groups", "resources", "verbs"]}
}

# global_role has what the server says of a global role, under the provider's names.
global_role(id) := {
	"builtin": object.get(found, "builtin", false),
	"rules": _as_planned(value.items(found, "rules")),
	"inherited_cluster_roles": value.items(found, "inheritedClusterRoles"),
	"inherited_namespaced_rules": [{"namespace": namespace, "rules": _as_planned(rules)} |
		some namespace, rules in value.fields(found, "inheritedNamespacedRules")
	],
} if {
	found := live.items("global_roles")[id]
}

_as_planned(rules) := [planned |
	some rule in rules
	planned := {"api_groups": value.items(rule, "apiGroups"), "resources": value.items(rule, "resources"), "verbs": value.items(rule, "verbs")}
]

is_wide(rule) if "*" in rule.resources

is_wide(rule) if {
	some verb in rule.verbs
	verb in {"bind", "escalate", "impersonate"}
}

describe(rule) := $"{_every(rule.verbs, "every verb")} on {_every(rule.resources, "every resource")}"

_every(words, wildcard) := wildcard if {
	"*" in words
} else := concat(", ", [_shown(word) | some word in words])

_shown("") := `""`

_shown(word) := word if word != ""
