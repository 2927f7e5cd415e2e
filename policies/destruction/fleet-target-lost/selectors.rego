# Matches labels against a Kubernetes label selector.
package cattleguard.rules["fleet-target-lost"].selectors

import data.cattleguard.lib.value

# matches takes a label of Rancher's own that is not among the labels to match: Rancher adds some
# that no plan shows, and no plan changes those.
matches(selector, labels) if {
	every name, wanted in value.fields(selector, "matchLabels") {
		_holds({"key": name, "operator": "In", "values": [wanted]}, labels)
	}
	every expression in value.items(selector, "matchExpressions") {
		_holds(expression, labels)
	}
}

_holds(expression, labels) if {
	contains(expression.key, "cattle.io")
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
