# Matches labels against Kubernetes' selectors. A requirement has a `key`, an `operator` and perhaps `values`.
package cattleguard.lib.selectors

import data.cattleguard.lib.value

# selects takes a label selector. An empty one selects everything.
selects(selector, labels) if all_hold(of_selector(selector), labels)

of_selector(selector) := array.concat(exactly(value.fields(selector, "matchLabels")), value.items(selector, "matchExpressions"))

# exactly turns labels into the requirements that ask for them.
exactly(labels) := [{"key": key, "operator": "In", "values": [wanted]} | some key, wanted in labels]

# of_term gives the requirements of one term of a node affinity. A node's name counts as its label metadata.name.
of_term(term) := array.concat(value.items(term, "matchExpressions"), value.items(term, "matchFields"))

all_hold(requirements, labels) if {
	every requirement in requirements {
		holds(requirement, labels)
	}
}

holds(requirement, labels) if {
	found := object.get(labels, requirement.key, null)
	_compares(requirement.operator, found, value.items(requirement, "values"))
}

_compares("In", found, values) if found in values

_compares("NotIn", found, values) if not found in values

_compares("Exists", found, _) if found != null

_compares("DoesNotExist", null, _)

_compares("Gt", found, [bound]) if _number(found) > _number(bound)

_compares("Lt", found, [bound]) if _number(found) < _number(bound)

_number(written) := to_number(written) if regex.match(`^-?(0|[1-9]\d*)$`, $"{written}")

# describe reads "gpu=true", or "zone In a, b".
describe(requirement) := $"{requirement.key}={only}" if {
	requirement.operator == "In"
	[only] := requirement.values
} else := trim_space($"{requirement.key} {requirement.operator} {concat(", ", value.items(requirement, "values"))}")
