# What later volumes lose when their storage class is replaced.
package cattleguard.rules["safeguard-removed"].volumes

import data.cattleguard.lib.changes
import data.cattleguard.lib.value
import data.cattleguard.rules["safeguard-removed"].loss

lost(change) := _retention(change) | _encryption(change)

_retention(change) := {loss.because("retain", "reclaim_policy", "the policy Retain", "so a later volume is deleted with its claim")} if {
	change.before.reclaim_policy == "Retain"
	change.after.reclaim_policy == "Delete"
} else := set()

_encryption(change) := {loss.because("encrypted", "parameters.encrypted", "encryption", "which later volumes no longer ask for")} if {
	not changes.hidden(change, "parameters.encrypted")
	value.text(change.before, ["parameters", "encrypted"]) == "true"
	value.text(change.after, ["parameters", "encrypted"]) in {"", "false"}
} else := set()
