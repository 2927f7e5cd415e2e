# Matches labels against a Kubernetes label selector.
package cattleguard.rules["fleet-target-lost"].selectors

import data.cattleguard.lib.value

# matches takes a label of Rancher's own that is not among the labels to match: Rancher adds some
# that no plan shows, and no plan changes those.
matches(selector, labels) if {
	every expression in _expressions(selector) {
		_holds(expression, labels)
	}
}

# watched has the labels that can change a selector's answer by coming or going: [key, value], or [key] for any value.
watched(selector) := {label |
	some expression in _expressions(selector)
	some label in _watched_by(expression)
}

_watched_by(expression) := {[expression.key, wanted] | some wanted in expression.values} if {
	expression.operator in {"In", "NotIn"}
	not _is_ranchers(expression.key)
} else := {[expression.key]}

_expressions(selector) := array.concat(
	[{"key": name, "operator": "In", "values": [wanted]} | some name, wanted in value.fields(selector, "matchLabels")],
	value.items(selector, "matchExpressions"),
)

_is_ranchers(key) if contains(key, "cattle.io")

_holds(expression, labels) if {
	_is_ranchers(expression.key)
	not labels[expression.key]
}

_holds(expression, labels) if {
	expression.operator == "In"
	labels[expression.key] in expression.values
}

_holds(expression, labels) if {
	expression.operator == "NotIn"
	not object.get(labels, expression.key, null) in expression.values
}

_holds(expression, labels) if {
	expression.operator == "Exists"
	labels[expression.key]
}

_holds(expression, labels) if {
	expression.operator == "DoesNotExist"
	not labels[expression.key]
}
