# METADATA
# title: A chart or a manifest drops a safeguard
# description: |
#   Each of these is a warning:
#
#   - A network policy or an admission policy goes, and the release gets no other of that kind.
#   - An admission webhook goes, or starts to let requests through when it is down.
#   - An ingress keeps a host, and loses its TLS.
#   - A namespace enforces a lower Pod Security level.
# custom:
#   fix: Check the values that switch it off. If that is intended, waive it.
#   basis: Real upgrades with Helm deleted what was predicted.
#   limits: What a network policy that stays allows is not compared, so an edit of one is not judged.
#   triggers:
#     - {types: [rancher2_app_v2], actions: [create, update], evidence: [clusters]}
#     - types: [rancher2_cluster_v2]
#       actions: [update]
#       changed: [rke_config.additional_manifest, rke_config.chart_values]
#       reads: []
package cattleguard.rules["release-drops-safeguard"]

import data.cattleguard.lib.releases
import data.cattleguard.lib.text

findings contains releases.finding("warning", "weakens", [change, release], harms) if {
	some [change, release] in releases.selected
	harms := union({
		_lost_policies(release), _lost_webhooks(release), _lenient_webhooks(release),
		_lost_tls(release), _lower_levels(release),
	})
}

_harm(item, brief, line, detail) := releases.harm(
	brief, line,
	[item.kind, item.namespace, item.name, detail],
	"Check the values that switch it off: a key may be misspelt, or renamed by this version.",
)

_policies := {
	"NetworkPolicy": "its pods then take any traffic that no other policy limits",
	"CiliumNetworkPolicy": "its pods then take any traffic that no other policy limits",
	"ValidatingAdmissionPolicy": "what it refused is then let through",
	"ValidatingAdmissionPolicyBinding": "what its policy refused is then let through",
}

_lost_policies(release) := {harm |
	some item in releases.deleted(release, object.keys(_policies))
	not item.namespace in {successor.namespace | some successor in releases.created(release, {item.kind})}
	harm := _harm(
		item,
		$"deletes {item.kind} {item.name}",
		$"deletes {releases.label(release, item)}; {_policies[item.kind]}",
		"deleted",
	)
}

_webhook_kinds := {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}

_webhooks(item, side) := object.keys(object.get(item, [side, "webhooks"], {}))

_lost_webhooks(release) := {harm |
	some item in releases.with_action(release, {"delete", "update"}, _webhook_kinds)
	lost := _webhooks(item, "before") - union({_webhooks(other, "after") | some other in releases.written(release, {item.kind})})
	line := _loss_of_webhooks(release, item, lost)
	harm := _harm(item, $"removes admission webhooks of {item.name}", line, lost)
}

_loss_of_webhooks(release, item, lost) := $"removes admission {text.named("webhook", lost)}, in {releases.label(release, item)}" if {
	count(lost) > 0
} else := $"deletes {releases.label(release, item)} with its admission webhooks" if {
	item.action == "delete"
	not item.before.webhooks
	count(releases.created(release, {item.kind})) == 0
}

_lenient_webhooks(release) := {harm |
	some item in releases.edited(release, _webhook_kinds)
	some name, "Fail" in item.before.webhooks
	item.after.webhooks[name] == "Ignore"
	harm := _harm(
		item,
		$"makes admission webhook {name} lenient",
		$"makes admission webhook {name} let every request through while it is down",
		name,
	)
}

_lost_tls(release) := {harm |
	some item in releases.edited(release, {"Ingress"})
	unsecured := releases.listed(item, "before", "secure_hosts") - releases.listed(item, "after", "secure_hosts")
	hosts := unsecured & releases.listed(item, "after", "hosts")
	count(hosts) > 0
	harm := _harm(
		item,
		$"serves {text.first_of(hosts)} without TLS",
		$"takes TLS for {text.join(hosts)} out of {releases.label(release, item)}",
		hosts,
	)
}

_strictness := {"": 0, "privileged": 0, "baseline": 1, "restricted": 2}

_lower_levels(release) := {harm |
	some item in releases.edited(release, {"Namespace"})
	level := object.get(item.after, "enforces", "")
	_strictness[level] < _strictness[item.before.enforces]
	harm := _harm(
		item,
		$"lowers Pod Security in {item.name}",
		$"stops enforcing the level {item.before.enforces} in namespace {item.name}",
		level,
	)
}
