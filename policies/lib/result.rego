# The one way to make a finding, or an unverified check. docs/policies.md lists a finding's fields.
package cattleguard.lib.result

# finding is about one change. Its details are the message and whatever else a finding can have.
finding(severity, effect, change, details) := object.union_n([ref(change), {"severity": severity, "effect": effect}, details])

error(effect, change, details) := finding("error", effect, change, details)

warning(effect, change, details) := finding("warning", effect, change, details)

# note says why a change that looks harmful is not.
note(change, details) := finding("note", "none", change, details)

# unverified is for what only the rule knows that it cannot tell.
unverified(change, code, reason) := object.union(ref(change), {"code": code, "reason": reason})

# advisory is an unverified check that does not block.
advisory(change, code, reason) := object.union(unverified(change, code, reason), {"advisory": true})

# ref names a change among those of all plans. It is what a rule lists as decided.
ref(change) := {"plan": change.plan, "address": change.address, "deposed": change.deposed}

# place stands in for a change where a plan has none: the address is "" for the plan as a whole.
place(plan, address) := {"plan": plan, "address": address, "deposed": ""}

# A finding's size counts the objects or machines that it hits. These put wider harm before any such count.
whole_cluster := 10000

whole_server := 10000000
