# Matches a cluster's labels against Fleet's selectors.
package cattleguard.rules["fleet-target-lost"].selectors

import data.cattleguard.lib.selectors as label_selectors

# matches takes a label of Rancher's own that is not among the labels to match: Rancher adds some
# that no plan shows, and no plan changes those.
matches(selector, labels) if {
	every expression in label_selectors.of_selector(selector) {
		_holds(expression, labels)
	}
}

# watched has the labels that can change a selector's answer by coming or going: [key, value], or [key] for any value.
watched(selector) := {label |
	some expression in label_selectors.of_selector(selector)
	some label in _watched_by(expression)
}

_watched_by(expression) := {[expression.key, wanted] | some wanted in expression.values} if {
	expression.operator in {"In", "NotIn"}
	not _is_ranchers(expression.key)
} else := {[expression.key]}

_is_ranchers(key) if contains(key, "cattle.io")

_holds(expression, labels) if {
	_is_ranchers(expression.key)
	not labels[expression.key]
}

_holds(expression, labels) if label_selectors.holds(expression, labels)
