# A built-in rule sees the changes of all the plans of a run. This tells them apart.
package cattleguard.lib.run

# plan_of has the facts about a change's own plan: its versions, and what it deferred.
plan_of(change) := input.plans[change.plan]

all_changes := [change |
	some of_type in input.changes
	some change in of_type
]

# label is a change's address, with its stack where the run has several.
label(change) := $"{change.address} in stack {change.stack}" if {
	count(input.plans) > 1
} else := change.address

# first_of_each_plan picks the changes that carry a finding which several plans cause together.
first_of_each_plan(causes) := {change |
	some change in causes
	in_same_plan := {[other.address, other.deposed] |
		some other in causes
		other.plan == change.plan
	}
	[change.address, change.deposed] == min(in_same_plan)
}
