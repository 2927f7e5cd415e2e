# METADATA
# title: An app was imported without its namespace
# description: |
#   An app's id is `CLUSTER.NAMESPACE/NAME`. Given `CLUSTER.NAME`, Rancher takes the name for a
#   namespace and answers with an empty list, and the import succeeds with a blank name. The next
#   plan wants to destroy and reinstall the app, and the uninstall fails.
# custom:
#   fix: Remove the app from the state, and import it again with the full id that the finding gives.
#   basis: Recorded on a real server with providers 1.23.0 and 13.1.4.
#   supersedes: [app-uninstalled, name-taken]
#   triggers:
#     - types: [rancher2_app_v2]
#       actions: [delete, replace]
#       evidence: [apps]
package cattleguard.rules["app-import-id"]

import data.cattleguard.lib.live
import data.cattleguard.lib.result
import data.cattleguard.lib.text
import data.cattleguard.lib.value

findings contains result.error("refused", change, {
	"summary": $"refused: app {_name(change)} was imported without its namespace",
	"message": concat(" ", [
		$"The apply will fail: the app was imported as {change.id}, without its namespace, so the state has no name for it.",
		$"The plan wants to uninstall it, and Rancher will refuse. Its id is {_full_id(change)}.",
	]),
	"fix": _fix(change),
	"cause": "short import id",
	"loses": "apply",
}) if {
	some change in input.selected
	contains(change.id, ".")
	not contains(change.id, "/")
	value.text(change.before, "name") == ""
}

_fix(change) := $"Correct the import block:\n\nid = {text.hcl(_full_id(change))}" if {
	change.importing
} else := concat("\n", [
	"Import it again with the full id; this does not touch the app:\n",
	$"terraform state rm {text.shell(change.address)}",
	text.import_command(change.address, _full_id(change)),
])

_name(change) := trim_prefix(change.id, $"{_cluster(change)}.")

_cluster(change) := split(change.id, ".")[0]

_full_id(change) := $"{_cluster(change)}.{_namespace(change, _cluster(change), _name(change))}/{_name(change)}"

# The server knows where the app is; the configuration chooses if several have its name.
_namespace(change, cluster, name) := min(homes) if {
	homes := {app.metadata.namespace |
		some app in live.inside("apps", cluster)
		app.metadata.name == name
	}
	count(homes) == 1
} else := value.first([replace(value.text(change.after, "namespace"), "(unknown)", ""), "NAMESPACE"])
