# METADATA
# title: The plan itself failed
# description: |
#   Terraform writes a plan file even when planning fails. Such a plan lists few changes or none, so
#   it would pass any check that only looks at changes. It cannot be applied.
#
#   The plan file does not hold Terraform's error message. The rule can recognise two causes from the state: a provider
#   too old to read a cluster's admission plugins, and a list of template revisions that the provider garbles. No
#   waiver, override or `--fail-on` lets this finding pass.
# custom:
#   fix: Read the error in the output of `terraform plan`, fix it, and plan again.
#   basis: Both causes are recorded on a real server.
#   always_blocks: true
#   triggers:
#     - plan: errored
#       evidence: [clusters]
package cattleguard.rules["plan-errored"]

import data.cattleguard.lib.live
import data.cattleguard.lib.provider
import data.cattleguard.lib.result
import data.cattleguard.lib.text

findings contains result.error("refused", result.place(position, ""), object.union({"loses": "errored"}, _diagnosis(plan))) if {
	some position, plan in input.plans
	plan.errored
}

_diagnosis(plan) := {
	"summary": $"the plan failed: {provider.label(plan)} cannot read admission plugins",
	"message": concat(" ", [
		$"The plan failed: {provider.label(plan)} cannot read the admission plugins of {text.named("cluster", unreadable)}.",
		"Choosing a Pod Security template in Rancher adds them, and ignore_changes does not help.",
	]),
	"fix": $"Upgrade the provider to 3.1.0 or later, which reads them:\n\n{provider.upgrade}",
} if {
	unreadable := {cluster.name |
		some cluster in _old_clusters(plan)
		provider.has_live_plugins(cluster.id)
	}
	count(unreadable) > 0
} else := {
	"summary": "the plan failed, probably as a revision is dropped and another added",
	"message": concat(" ", [
		$"The plan failed, probably because {text.join(rotated)} drops an earlier revision and adds one in the same change.",
		"The provider then loses a revision that should stay.",
	]),
	"fix": "Use two applies: first add the new revision at the end, then remove the old one.",
} if {
	rotated := {resource.address |
		some resource in plan.state
		_rotates_revisions(resource)
	}
	count(rotated) > 0
} else := _undiagnosed(plan)

_undiagnosed(plan) := {
	"summary": "the plan failed, and cannot be applied",
	"message": "The plan failed, so it is incomplete and cannot be applied.",
	"evidence": _hints(plan),
}

_hints(plan) := [$"If the error names admission_configuration.plugins: {provider.label(plan)} cannot read them, and 3.1.0 can."] if {
	count(_old_clusters(plan)) > 0
	not live.whole("clusters")
} else := []

_old_clusters(plan) := [resource.values |
	some resource in plan.state
	resource.type == "rancher2_cluster"
	provider.cannot_read_plugins(plan, resource.values)
]

_rotates_revisions(resource) if {
	resource.type == "rancher2_cluster_template"
	old := [row.name | some row in resource.values.template_revisions]
	new := [row.name | some row in resource.config.template_revisions]
	not "(unknown)" in new
	some added in new
	not added in old
	some dropped_at, dropped in old
	not dropped in new
	some kept_at, kept in old
	kept in new
	kept_at > dropped_at
}
