# METADATA
# title: The plan is for another Rancher server
# description: |
#   A run checks one server. A resource whose provider block names a host that is neither
#   `RANCHER_URL`'s nor the server's `server-url` setting is reported as unverified, and no rule
#   judges it by this server's state. Findings that the plan alone decides still stand.
# custom:
#   fix: Check the plan against its own server. The recipes show how to run one check for each.
#   basis: Rests on the plan format; the recordings cover only a matching host.
#   limits: |
#     The host is read from a literal `api_url`, or from a root variable that holds a whole URL.
#     Otherwise a plan for another server shows as objects that this server lacks.
#   triggers:
#     - types: [rancher2_*]
#       evidence: [settings]
package cattleguard.rules["other-server"]

import data.cattleguard.lib.live
import data.cattleguard.lib.result

findings := set()

unverified contains result.unverified(change, live.status("settings"), input.server.mismatch) if {
	input.server.mismatch != ""
	some change in input.selected
}
