# METADATA
# title: A type that the rules do not know is deleted or replaced
# description: |
#   The rules know every resource type of providers 1.x to 15. A newer provider may add one, and
#   deleting it could lose anything, so it gets a warning and not silence.
# custom:
#   fix: Read the provider's page for the type, and upgrade cattleguard.
#   basis: The known types are tested against the provider's schema and its source.
#   triggers:
#     - types: [rancher2_*]
#       actions: [delete, replace]
package cattleguard.rules["unknown-resource-type"]

import data.cattleguard.lib.deletion_costs
import data.cattleguard.lib.result

findings contains result.warning("destroys", change, {
	"summary": $"deletes a {change.type}, and what that loses is not known",
	"message": $"Deletes a {change.type}, a type that this release does not know, so it cannot say what is lost.",
	"cause": change.type,
	"loses": change.action,
}) if {
	some change in input.selected
	not deletion_costs.known(change.type)
}
