# METADATA
# title: A quota does not add up
# description: |
#   A project's limit is shared out among its namespaces, and Rancher checks the sum at each write.
#   It counts the quotas that it has handed out, not what workloads use. It refuses:
#
#   - a project whose limit and namespace default name different resources, or whose default is above its limit;
#   - a limit below what the namespaces hold. The project is written first, so shrinking both takes two applies;
#   - a newly limited resource whose default, for each namespace, comes to more than the limit;
#   - a namespace whose quota is no quantity, names other resources than the project's, or does not fit beside the others;
#   - any move of a namespace into a project that has a quota;
#   - a namespace with a quota of its own in a project that has an `extended` quota, which `rancher2_namespace` cannot state.
#
#   Namespaces that are created at the same moment can all pass the check. Those that do not fit then get a quota of
#   zero, and can start no pod. If a namespace fits only after another has given up its share, the outcome depends on
#   Terraform's order, and the finding is a warning. It is also a warning if too little of an extended resource is left
#   for a namespace: Rancher accepts it, and gives it a quota of zero for that resource.
# custom:
#   fix: Raise the project's limit, or lower the namespaces' quotas in an earlier apply.
#   basis: Recorded on a real server. Extended quotas and the quota of zero rest on reading Rancher's source.
#   limits: |
#     A quota that is not known until apply is not checked. Nor is a namespace in one of several new
#     projects of one block, unless the two have the same `for_each` key.
#   triggers:
#     - {types: [rancher2_project], actions: [create, replace], has: [resource_quota]}
#     - types: [rancher2_project]
#       actions: [update]
#       has: [resource_quota]
#       lookups: [projects, namespaces]
#       new_fields: [projects, namespaces]
#       advisory: true
#     - types: [rancher2_namespace]
#       actions: [create, update, replace]
#       lookups: [projects, namespaces]
#       new_fields: [projects, namespaces]
#       advisory: true
package cattleguard.rules["quota-refused"]

import data.cattleguard.lib.changes
import data.cattleguard.lib.formats
import data.cattleguard.lib.index
import data.cattleguard.lib.order
import data.cattleguard.lib.quantity
import data.cattleguard.lib.refusal
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["quota-refused"].quotas

findings contains refusal.error(change, _project_problem(change)) if some change in _projects

findings contains refusal.error(change, _namespace_problem(change, id)) if {
	some id, positions in _positions_by_project
	some position in positions
	change := _namespaces[position]
}

# Rancher reads a namespace's quota only in a project that has one.
findings contains refusal.error(change, problem) if {
	some change in _namespaces
	count(quotas.projects[quotas.project_of(change)].limit) > 0
	some problem in formats.problems(change, [{"attribute": "resource_quota.limit", "values": true, "format": "quantity"}])
}

findings contains _sum_finding(id, arriving) if some id, arriving in _accepted_by_project

# Rancher leaves the other namespaces' extended quotas out when it checks a write, and adds them up only afterwards.
findings contains result.warning("ignored", created[0], {
	"attribute": "project_id",
	"summary": $"new namespaces of project {project.name} may get a quota of zero",
	"message": concat(" ", [
		$"Project {project.name} has too little left for its new namespaces: {_compared(over, totals, project.limit)}.",
		"Those that do not fit get a quota of zero for that.",
	]),
	"evidence": _sums(over, shares),
	"fix": "Raise the extended quota in project_limit, or lower it in namespace_default_limit.",
	"loses": over,
}) if {
	some id, arriving in _accepted_by_project
	created := _created(arriving)
	count(created) > 0
	project := quotas.projects[id]
	shares := _shares_after(id, arriving)
	totals := _totals(project, shares)
	over := _extended(_above(totals, project.limit))
	count(over) > 0
}

decided contains result.ref(change) if {
	some change in _namespaces
	not _needs_server(change)
}

decided contains result.ref(change) if {
	some change in input.selected
	change.type == "rancher2_project"
	value.items(change.after, "resource_quota") == []
}

# Only a project that exists has namespaces that the plan does not show, and only its quota makes them count.
_needs_server(change) if {
	id := value.text(change.after, "project_id")
	contains(id, ":")
	object.get(quotas.projects, [id, "limit"], "not known") != {}
}

_projects := [change |
	some change in input.selected
	change.type == "rancher2_project"
	quotas.is_readable(change)
]

_namespaces := [change |
	some change in input.selected
	change.type == "rancher2_namespace"
]

_refused_projects := {quotas.key(change) |
	some change in _projects
	_project_problem(change)
}

# Terraform does not get to the namespaces of a project that it could not write.
_positions_by_project := index.group({[id, position] |
	some position, change in _namespaces
	id := quotas.project_of(change)
	count(quotas.projects[id].limit) > 0
	not id in _refused_projects
	quotas.is_readable(change)
})

# _accepted_by_project has the namespaces that have no fault by themselves.
_accepted_by_project := {id: arriving |
	some id, positions in _positions_by_project
	arriving := [change |
		some position in positions
		change := _namespaces[position]
		not _namespace_problem(change, id)
	]
}

_project_problem(change) := _own_problem(quotas.of_project(change.after)) if {
	_own_problem(quotas.of_project(change.after))
} else := _problem_with_members(change, quotas.of_project(change.after)) if {
	change.action == "update"
	input.live.projects.outdated == false
}

_own_problem(project) := _problem(why, "Set the same resources in both blocks.", odd) if {
	odd := _in_one_only(project.limit, project.share)
	count(odd) > 0
	why := $"project {project.name} sets {text.join(odd)} in only one block: both project_limit and namespace_default_limit need it"
} else := _problem(why, "Lower namespace_default_limit, or raise project_limit.", over) if {
	over := _above(project.share, project.limit)
	count(over) > 0
	why := $"the namespace default of project {project.name} is above its limit: {_compared(over, project.share, project.limit)}"
} else := _problem($"project {project.name} has a negative default for {text.join(negative)}", "Use 0 or more.", negative) if {
	negative := _negative(project.share)
	count(negative) > 0
}

_problem_with_members(change, project) := object.union(_problem(why, _shrink_fix(change), over), {"evidence": sums}) if {
	held := _held(change)
	over := _above(held, project.limit)
	count(over) > 0
	why := $"the namespaces of project {project.name} hold more than its new limit: {_compared(over, held, project.limit)}"
	sums := _sums(over, _staying(change))
} else := _problem(why, "Lower namespace_default_limit, or raise project_limit.", over) if {
	number := count(_staying(change))
	added := _in_new_fields(project.share, quotas.used(change.id))
	needed := {resource: total |
		some resource, amount in added
		total := amount * number
	}
	over := _above(needed, project.limit)
	count(over) > 0
	each := $"given to each of the {text.plural(number, "namespace")}, it comes to {_compared(over, needed, project.limit)}"
	why := $"the new default of project {project.name} does not fit its limit: {each}"
}

_in_new_fields(share, used) := {resource: amount |
	some resource, amount in share
	not split(resource, ".")[0] in quotas.fields(used)
}

# _staying are the project's namespaces, but for those that Terraform deletes before it writes the project.
_staying(change) := {name: limit |
	some name, limit in quotas.members(change.id)
	not order.destroyed_before(change, name)
}

_held(change) := {resource: left |
	gone := object.remove(quotas.members(change.id), _staying(change))
	some resource, amount in quotas.used(change.id)
	left := amount - _total(resource, gone)
}

_shrink_fix(change) := "The project is written first. Lower the namespaces' quotas in one apply, and the limit in the next." if {
	change.id in _projects_with_edited_shares
} else := "Keep a limit that covers them, or lower the namespaces' quotas in an earlier apply."

_projects_with_edited_shares := {namespace.before.project_id |
	some namespace in changes.updated("rancher2_namespace")
	namespace.changed.resource_quota
}

_namespace_problem(change, id) := object.union(_problem(why, fix, project.name), {"attribute": "project_id"}) if {
	change.action == "update"
	change.changed.project_id
	project := quotas.projects[id]
	why := $"project {project.name} takes in no namespace: Rancher moves no namespace into a project that has a quota"
	fix := "Set the namespace's field.cattle.io/projectId annotation with kubectl, or move it before the project gets its quota."
} else := _problem(why, $"Set exactly these in its resource_quota: {text.join(object.keys(project.limit))}.", odd) if {
	project := quotas.projects[id]
	not "extended" in quotas.fields(project.limit)
	odd := _in_one_only(project.limit, _asked(change, project))
	count(odd) > 0
	why := $"the quotas of namespace {change.after.name} and project {project.name} differ: only one of them sets {text.join(odd)}"
} else := _problem(why, _extended_fix(change), odd) if {
	project := quotas.projects[id]
	odd := _in_one_only(project.limit, _asked(change, project))
	"extended" in odd
	reason := $"project {project.name} has an extended quota, and the provider cannot send one"
	why := $"namespace {change.after.name} cannot have its own quota: {reason}"
} else := _problem($"namespace {change.after.name} has a negative quota for {text.join(negative)}", "Use 0 or more.", negative) if {
	negative := _negative(quotas.of_namespace(change.after))
	count(negative) > 0
}

_extended_fix(change) := "Remove its resource_quota, so that it gets the project's default." if {
	refusal.is_new(change)
} else := "Make this edit in Rancher, and then bring the configuration in line."

# A new namespace without a quota of its own gets the project's default.
_asked(change, project) := project.share if {
	refusal.is_new(change)
	value.items(change.after, "resource_quota") == []
} else := quotas.of_namespace(change.after)

# _sum_finding holds all of a project's namespaces against its limit: as the run leaves them, and then in the worst order.
_sum_finding(id, arriving) := refusal.error(_carrier(id, arriving), problem) if {
	project := quotas.projects[id]
	shares := _shares_after(id, arriving)
	totals := _totals(project, shares)
	over := _fixed(_above(totals, project.limit))
	count(over) > 0
	why := $"the namespaces of project {project.name} would hold more than its limit: {_compared(over, totals, project.limit)}"
	fix := "Lower the namespace's quota, or raise the project's limit; both can be done in this apply."
	problem := object.union(_problem(why, fix, over), {"evidence": array.concat(_sums(over, shares), _zero_quota(arriving))})
} else := result.warning("refused", _carrier(id, arriving), details) if {
	project := quotas.projects[id]
	shares := _shares_at_worst(id, arriving)
	totals := _totals(project, shares)
	over := _fixed(_above(totals, project.limit)) & _growing(id, arriving)
	count(over) > 0
	details := {
		"attribute": "resource_quota",
		"summary": $"may be refused: project {project.name} has room only once a namespace shrinks",
		"message": $"The apply may fail: project {project.name} has room only once another namespace shrinks, and nothing orders the two.",
		"evidence": _sums(over, shares),
		"fix": "Free the share in one apply, and take it in the next.",
		"loses": over,
	}
}

# Rancher gives a namespace the default for each resource that its quota lacks.
_shares_now(id) := {name: object.union(quotas.projects[id].share, limit) | some name, limit in quotas.members(id)}

_shares_asked(id, arriving) := index.unique({[_name(change), _asked(change, quotas.projects[id])] | some change in arriving})

_shares_after(id, arriving) := object.union(object.remove(_shares_now(id), _leaving(id)), _shares_asked(id, arriving))

_shares_at_worst(id, arriving) := object.union(now, larger) if {
	replaced := {change.id |
		some change in arriving
		change.action == "replace"
		not change.create_first
	}
	now := object.remove(_shares_now(id), replaced | _gone_before_project(id))
	larger := {name: _larger(limit, object.get(now, name, {})) | some name, limit in _shares_asked(id, arriving)}
}

_gone_before_project(id) := {name |
	some project in _updated_projects[id]
	some name, _ in quotas.members(id)
	order.destroyed_before(project, name)
}

_updated_projects := index.group({[project.id, project] | some project in changes.updated("rancher2_project")})

_larger(limit, other) := {resource: max([amount, object.get(other, resource, 0)]) | some resource, amount in limit}

_growing(id, arriving) := {resource |
	now := _shares_now(id)
	some name, limit in _shares_asked(id, arriving)
	some resource, amount in limit
	amount > object.get(now, [name, resource], 0)
}

_leaving(id) := object.get(_leaving_by_project, [id], set())

_leaving_by_project := index.group({[change.before.project_id, change.id] |
	some change in changes.of("rancher2_namespace")
	_leaves(change)
})

_leaves(change) if changes.destroys(change)

_leaves(change) if {
	change.action == "update"
	change.changed.project_id
}

_name(change) := change.address if {
	value.opaque(change.after.name)
} else := change.after.name

# The namespace that asks for more carries the finding. In a project that is already over its limit, any write is refused.
_carrier(id, arriving) := growers[0] if {
	now := _shares_now(id)
	growers := [change |
		some change in arriving
		count(_above(_asked(change, quotas.projects[id]), object.get(now, _name(change), _nothing(id)))) > 0
	]
	count(growers) > 0
} else := arriving[0]

_nothing(id) := {resource: 0 | some resource, _ in quotas.projects[id].limit}

_zero_quota(arriving) := ["a namespace that gets past the check, by being created at the same moment as another, gets a quota of zero"] if {
	count(_created(arriving)) > 1
} else := []

_created(arriving) := [change |
	some change in arriving
	refusal.is_new(change)
]

_problem(why, fix, facts) := {"attribute": "resource_quota", "why": why, "fix": fix, "facts": _waived_by(facts)}

# Stored waivers name no extended resource, so one counts only where it is the whole fault.
_waived_by(facts) := fixed if {
	is_set(facts)
	fixed := _fixed(facts) - {"extended"}
	count(fixed) > 0
} else := facts

_extended(resources) := {resource |
	some resource in resources
	quotas.is_extended(resource)
}

_fixed(resources) := resources - _extended(resources)

_in_one_only(ours, theirs) := (quotas.fields(ours) | quotas.fields(theirs)) - (quotas.fields(ours) & quotas.fields(theirs))

_above(amounts, limit) := {resource |
	some resource, amount in amounts
	amount > limit[resource]
}

_negative(amounts) := {resource |
	some resource, amount in amounts
	amount < 0
}

_total(resource, shares) := sum([limit[resource] | some limit in shares])

_totals(project, shares) := {resource: _total(resource, shares) | some resource, _ in project.limit}

_compared(resources, amounts, limit) := text.join({comparison |
	some resource in resources
	comparison := $"{resource} {quantity.show(amounts[resource])} against {quantity.show(limit[resource])}"
})

# _sums reads "limits_cpu: 6 (web) + 3 (api) = 9".
_sums(resources, shares) := [line |
	some resource in resources
	terms := _terms(resource, shares)
	count(terms) > 0
	line := $"{resource}: {concat(" + ", terms)} = {quantity.show(_total(resource, shares))}"
]

# The six largest shares are named.
_terms(resource, shares) := array.concat(named, _rest(array.slice(ranked, 6, count(ranked)))) if {
	ranked := sort([[0 - limit[resource], name] | some name, limit in shares])
	named := [term |
		some [negated, name] in array.slice(ranked, 0, 6)
		term := $"{quantity.show(0 - negated)} ({name})"
	]
}

_rest([]) := []

_rest(ranked) := [$"{quantity.show(0 - negated)} ({count(ranked)} more)"] if {
	count(ranked) > 0
	negated := sum([entry[0] | some entry in ranked])
}
