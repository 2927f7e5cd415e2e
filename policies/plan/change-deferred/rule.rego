# METADATA
# title: Terraform put a change off until a later plan
# description: |
#   With deferred actions, Terraform leaves a change out of the plan when it cannot work it out yet.
#   Such a change is reported as unverified, never as a finding.
# custom:
#   fix: Apply this plan, then plan and check again.
#   basis: Rests on reading Terraform's source. It was not tried on a real server.
#   triggers:
#     - plan: deferred
package cattleguard.rules["change-deferred"]

import data.cattleguard.lib.result

findings := set()

unverified contains result.unverified(result.place(position, deferred.address), "deferred", reason) if {
	some position, plan in input.plans
	some deferred in plan.deferred
	reason := $"Terraform put this change off ({deferred.reason}); check the plan that follows this apply"
}
