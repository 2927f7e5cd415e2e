# What the rules that predict a refusal share.
#
# A problem has the `attribute` at fault, `why` it is refused, a `fix`, and the `facts` that its waiver
# goes by. It may have `evidence`, the `item` of a repeated block, and a `brief` form of `why` for the summary.
package cattleguard.lib.refusal

import data.cattleguard.lib.addresses
import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.live
import data.cattleguard.lib.nearest
import data.cattleguard.lib.result
import data.cattleguard.lib.run
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.lib.version

problem(attribute, why, fix, facts) := {"attribute": attribute, "why": why, "fix": fix, "facts": facts}

# in_brief gives a problem its own words for the summary, where the first clause of `why` does not say what is wrong.
in_brief(fault, brief) := object.union(fault, {"brief": brief})

# error is for a write that fails.
error(change, fault) := result.error("refused", change, object.union(_details(fault), {
	"summary": $"refused: {_brief(change, fault)}",
	"cause": $"{_without_cluster_name(change, fault.why)}{_old_object_lost(change)}",
	"message": $"The apply will fail: {fault.why}.{_old_object_lost(change)}",
	"evidence": array.concat(object.get(fault, "evidence", []), _others_lost(change)),
}))

# stall is for a write that Rancher accepts and cannot act on.
stall(change, fault) := result.error("breaks", change, object.union(_details(fault), {
	"summary": $"stalls: {_brief(change, fault)}",
	"cause": _without_cluster_name(change, fault.why),
	"message": $"Rancher accepts this, and then stops reconciling cluster {change.after.name}: {fault.why}.",
	"size": result.whole_cluster,
}))

_details(fault) := {
	"attribute": fault.attribute,
	"item": object.get(fault, "item", ""),
	"fix": fault.fix,
	"loses": [fault.attribute, fault.facts],
}

_brief(change, fault) := _with_short_paths(fault.brief) if {
	fault.brief
} else := _shortened(_with_short_paths(_without_cluster_name(change, fault.why)))

_with_short_paths(why) := strings.replace_n(
	{
		" rke_config.": " ", "scheduling_customization.": "", "not valid as a value in": "not valid in",
		"cluster_agent_deployment_customization.": "the agent's ", "fleet_agent_deployment_customization.": "the Fleet agent's ",
	},
	why,
)

# A long reason ends at its first clause. A comma in a quoted value starts no clause.
_shortened(why) := clause if {
	count(why) > 60
	[_, clause] := regex.find_all_string_submatch_n(`^((?:[^"]|"(?:\\.|[^"\\])*")+?)(?:, (?:and|so|since|though)|:) `, why, 1)[0]
} else := why

# The same fault in fifty clusters is one finding only if it reads the same in each.
_without_cluster_name(change, why) := trim_space(strings.replace_n(neutral, $"{why} ")) if {
	name := _cluster_name(change)
	neutral := {$"cluster {name}{next}": $"the cluster{next}" | some next in [" ", ",", ":"]}
}

_cluster_name(change) := value.text(change.after, "name") if {
	change.type in {"rancher2_cluster", "rancher2_cluster_v2"}
} else := live.cluster_name(change.cluster)

_old_object_lost(change) := " By then the object that it replaces is already deleted." if {
	change.action == "replace"
	not change.create_first
} else := ""

# A failed write does not stop Terraform's deletions, unless they wait for it through create_before_destroy.
_others_lost(change) := [$"deleted all the same: {_deleted[change.plan]}"] if {
	_deleted[change.plan]
} else := []

_deleted := {plan: text.join(deleted) | some plan, deleted in index.group(_deletions)}

_deletions := {[change.plan, change.address] |
	some change in run.all_changes
	change.action == "delete"
	not change.create_first
}

# written lists what the run creates or updates, of any of the types.
written(types) := [change |
	some type in types
	some change in changes.written(type)
]

# is_new is true where Rancher is asked to create the object.
is_new(change) if change.action in {"create", "replace"}

# brings is true if the change sends an attribute that the server does not have yet.
brings(change, _) if is_new(change)

brings(change, attribute) if change.changed[attribute]

# created lists a type's objects that Rancher is asked to create.
created(type) := [change |
	some change in changes.of(type)
	is_new(change)
]

# bringing lists a type's changes that bring an attribute. Starting from it spares a rule most of a fleet.
bringing(type, attribute) := array.concat(created(type), [change |
	some change in changes.updated(type)
	change.changed[attribute]
])

# is_given is false for a value that is not set, or that cannot be read.
is_given(found) if {
	not found in {null, ""}
	not value.opaque(found)
}

# new_values are the values at a dotted path that the change brings.
new_values(change, attribute) := {found |
	brings(change, attribute)
	some found in (at(change.after, attribute) - at(prior(change), attribute))
	is_given(found)
}

# prior is what the server holds of the object when the write arrives.
prior(change) := change.before if {
	change.action == "update"
} else := {}

# at gathers the values at a dotted path, through every list on the way. Rego has no recursion, and
# no attribute that is checked lies more than five steps down.
at(values, attribute) := {found | some found in _as_list(values[attribute])} if {
	not contains(attribute, ".")
} else := fifth if {
	steps := split(attribute, ".")
	first := _step({values}, steps, 0)
	second := _step(first, steps, 1)
	third := _step(second, steps, 2)
	fourth := _step(third, steps, 3)
	fifth := _step(fourth, steps, 4)
}

_step(nodes, steps, depth) := nodes if {
	depth >= count(steps)
} else := {child |
	some node in nodes
	some child in _as_list(node[steps[depth]])
}

_as_list(found) := found if {
	is_array(found)
} else := [found]

# since is true if the server is that version of Rancher or later. Offline the provider's version
# tells, as each is made for one Rancher; with neither, the server counts as 2.13.
since(change, wanted) if _rancher(change) >= wanted

# server_is_before is true only for a server that is known to be older. It suits an attribute that only a newer provider has.
server_is_before(wanted) if version.parts(input.server.version) < wanted

_rancher(change) := parts if {
	parts := version.parts(input.server.version)
} else := [2, minor, 99] if {
	major := version.parts(run.plan_of(change).provider_version)[0]
	minor := object.get({1: 5, 2: 6, 3: 7, 4: 8, 5: 9, 6: 10, 7: 11, 8: 12}, major, major)
} else := [2, 13, 99]

# made_for is the new object whose id an attribute waits for, where the plan shows which that is.
made_for(change, attribute) := run.all_changes[min(positions)] if {
	[block] := change.sources[attribute]
	positions := _instances(change, block)
	count(positions) == 1
}

# Of several instances it is the one with the same for_each key. Equal count indexes prove nothing.
_instances(change, block) := _new_positions[[change.plan, block, key]] if {
	key := addresses.first_key(change.address)
	startswith(key, `["`)
	_new_positions[[change.plan, block, key]]
} else := _new_positions[[change.plan, block, "any"]]

_new_positions := index.group({[[change.plan, change.block, key], position] |
	some position, change in run.all_changes
	is_new(change)
	some key in ["any", addresses.first_key(change.address)]
})

# instead says what to type in place of a name that does not exist.
instead(typed, names) := $"Did you mean {text.quote(meant)}?" if {
	meant := nearest.name(typed, names)
} else := _choices(names)

_choices(names) := $"Name one that exists: {text.join(names)}." if {
	count(names) > 0
} else := "Create it first."

# instead_of_id does so for an id, given each object's display name by its id.
instead_of_id(typed, names) := $"That is a display name. Use the id: {text.join(ids)}." if {
	ids := {text.quote(id) | some id in _ids_by_lower_name(names)[lower(typed)]}
	count(ids) > 0
} else := $"Did you mean {text.quote(meant)}{called}?" if {
	meant := _nearest_id(typed, names)
	called := _called(meant, names[meant])
} else := _choices(_labels(names))

_nearest_id(typed, names) := id if {
	id := nearest.name(typed, _keys(names))
} else := _id_by_name(names)[nearest.name(typed, _keys(_id_by_name(names)))]

# What depends only on the names is a function of its own, so that OPA works it out once for all slips.
_ids_by_lower_name(names) := index.group({[lower(name), id] | some id, name in names})

_id_by_name(names) := index.unique({[name, id] | some id, name in names})

_keys(names) := object.keys(names)

_labels(names) := {concat("", [id, _called(id, name)]) | some id, name in names}

_called(id, name) := "" if {
	name in {id, ""}
} else := $" ({name})"
