# METADATA
# title: Rancher's own address changes
# description: |
#   Rancher takes any value for `server-url`, and redeploys no agent for it. Imported clusters keep calling the old
#   address, and provisioned ones get the new one at their next change, whether or not it works. Any update of a
#   `rancher2_bootstrap` sets `server-url` to the provider's `api_url`.
# custom:
#   fix: Keep the address. To move Rancher, serve both addresses, and give every cluster's agent the new one.
#   basis: That Rancher accepts it is recorded on a real server. What the agents do rests on reading source.
#   triggers:
#     - {types: [rancher2_setting], actions: [create, update, replace], lookups: [settings], later: true}
#     - {types: [rancher2_bootstrap], actions: [update], lookups: [settings], later: true}
package cattleguard.rules["server-url-changed"]

import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.value

findings contains result.warning("breaks", change, {
	"attribute": "value.server-url",
	"summary": $"server-url changes to {new}",
	"message": $"{_how(change)} server-url from {old} to {new}. Registered clusters keep calling the old address.",
	"size": result.whole_server,
	"everywhere": true,
	"loses": new,
}) if {
	some change in input.selected
	_writes_the_address(change)
	old := _current(change)
	new := _written(change)
	not value.opaque(new)
	not _plain(old) in {"", _plain(new), _plain(_as_in_snapshot(new))}
}

decided contains result.ref(change) if {
	some change in input.selected
	not _writes_the_address(change)
}

_writes_the_address(change) if change.type == "rancher2_bootstrap"

_writes_the_address(change) if change.after.name == "server-url"

_current(change) := value.first([value.text(live.items("settings"), ["server-url", "value"]), value.text(change.before, "value")])

_written(change) := value.text(change.after, "url") if {
	change.type == "rancher2_bootstrap"
} else := value.text(change.after, "value")

_how(change) := "Any update of the bootstrap resource resets" if {
	change.type == "rancher2_bootstrap"
} else := "Changes"

# A snapshot has a URL without its credentials.
_as_in_snapshot(url) := regex.replace(url, `://.*@`, "://(sensitive)@")

_plain(url) := trim_suffix(trim_suffix(lower(url), "/"), "/v3")
