# What only Helm 4 meets, since it applies on the server's side. Rancher has it from 2.15 on.
package cattleguard.rules["release-refused"].server_side

import data.cattleguard.lib.releases
import data.cattleguard.lib.text

problems(change, release) := _unknown_fields(release) | _stuck_strategies(release) if {
	releases.is_applied_server_side(change, release)
} else := set()

# Under Helm 3 the API drops such a field.
_unknown_fields(release) := {harm |
	some item in release.objects
	count(item.unknown) > 0
	harm := releases.harm(
		$"{item.kind} {item.name} is not valid",
		$"{releases.label(release, item)} has {text.named("field", item.unknown)}, which the API does not know",
		["unknown", item.kind, item.namespace, item.name, item.unknown],
		"Correct the spelling or the indentation of the value that ends up there.",
	)
}

# Helm removes only the fields that it wrote, and so leaves the settings for a rolling update that the API filled in.
_stuck_strategies(release) := {harm |
	some item in releases.edited(release, {"Deployment"})
	item.edits["spec.strategy.type"].after == "Recreate"
	count(object.keys(item.edits) & {"spec.strategy.rollingUpdate.maxSurge", "spec.strategy.rollingUpdate.maxUnavailable"}) == 0
	harm := releases.harm(
		$"Deployment {item.name} cannot switch to Recreate",
		$"{releases.label(release, item)} keeps the API's own settings for a rolling update, which the strategy Recreate forbids",
		["strategy", item.namespace, item.name],
		"First switch the deployment's strategy in the cluster, and remove its rollingUpdate there.",
	)
}
