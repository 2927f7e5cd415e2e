# Who holds which role where, whatever the bindings' addresses do.
package cattleguard.lib.access

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.refusal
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
	is_string(values[attribute])
	subject := trim_prefix(values[attribute], "local://")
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
	found := values[attribute]
	is_string(found)
	not found in {"", "(unknown)"}
][0]

# role_and_scope reads "role project-member in project shop".
role_and_scope(values) := concat("", [role_label(values), _in_project(values), _in_cluster(values)])

# role_in_brief leaves out the cluster, as a summary must.
role_in_brief(values) := concat("", [role_label(values), _in_project(values)])

role_label(values) := $"a new {_role_noun(values)}" if {
	role(values) == "(unknown)"
} else := "a role" if {
	role(values) == ""
} else := $"{_role_noun(values)} {object.get(_names, role(values), role(values))}"

_role_noun(values) := "global role" if {
	value.text(values, "global_role_id") != ""
} else := "role"

_in_project(values) := "" if {
	value.text(values, "project_id") == ""
} else := " in a new project" if {
	values.project_id == "(unknown)"
} else := $" in project {object.get(_names, values.project_id, values.project_id)}"

_in_cluster(values) := "" if {
	scope(values) in {"", value.text(values, "project_id")}
} else := " in a new cluster" if {
	values.cluster_id == "(unknown)"
} else := $" in cluster {live.cluster_name(values.cluster_id)}"

# grant says who gets which role where, by a binding that the run creates. What the run also creates has no id yet, and is named.
grant(change) := $"{grantee(change)} gets {granted_role(change)}"

grantee(change) := $"new user {min(names)}" if {
	not _known(change.after, ["user_id", "user_principal_id", "group_id", "group_principal_id"])
	names := {_new_name(change, attribute, {"rancher2_user"}) | some attribute in ["user_id", "user_principal_id"]}
	count(names) == 1
} else := subject_name(change.after)

granted_role(change) := concat("", [granted_role_in_brief(change), _in_granted_cluster(change)])

granted_role_in_brief(change) := concat("", [_grantedrole_label(change), _in_granted_project(change)])

_grantedrole_label(change) := $"new role {_new_name(change, "role_template_id", {"rancher2_role_template"})}" if {
	_new_name(change, "role_template_id", {"rancher2_role_template"})
} else := $"new global role {_new_name(change, "global_role_id", {"rancher2_global_role"})}" if {
	_new_name(change, "global_role_id", {"rancher2_global_role"})
} else := role_label(change.after)

_in_granted_project(change) := $" in new project {name}" if {
	name := _new_name(change, "project_id", {"rancher2_project"})
} else := _in_project(change.after)

_in_granted_cluster(change) := $" in new cluster {name}" if {
	name := _new_name(change, "cluster_id", {"rancher2_cluster", "rancher2_cluster_v2"})
} else := _in_cluster(change.after)

_new_name(change, attribute, types) := name if {
	change.after[attribute] == "(unknown)"
	made := refusal.made_for(change, attribute)
	made.type in types
	name := _known(made.after, ["username", "name"])
}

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
