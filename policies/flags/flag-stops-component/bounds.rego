# Finds the values that have the right type, and that a component still refuses: alone, or with other flags.
package cattleguard.rules["flag-stops-component"].bounds

import data.cattleguard.rules["flag-stops-component"].api_groups
import data.cattleguard.rules["flag-stops-component"].api_server
import data.cattleguard.rules["flag-stops-component"].choices
import data.cattleguard.rules["flag-stops-component"].conflicts
import data.cattleguard.rules["flag-stops-component"].exits
import data.cattleguard.rules["flag-stops-component"].forms
import data.cattleguard.rules["flag-stops-component"].kubelet
import data.cattleguard.rules["flag-stops-component"].networks
import data.cattleguard.rules["flag-stops-component"].orders
import data.cattleguard.rules["flag-stops-component"].ranges

# faults gives each `flag` that stops the list's component. `why` goes on from the flag's name, and `fix` is a sentence.
faults(list) := set() if {
	count(list.given) == 0
} else := _one_for_each_flag(alone | together) if {
	alone := union({
		ranges.faults(list), choices.faults(list), forms.faults(list), networks.faults(list), exits.faults(list),
		api_groups.faults(list), api_server.faults(list), kubelet.faults(list),
	})
	clashes := union({conflicts.clashes(list), orders.clashes(list), networks.clashes(list), api_server.clashes(list), kubelet.clashes(list)})
	wrong := {fault.flag | some fault in alone}
	together := {_blamed(list, clash) |
		some clash in clashes
		not _involves(clash, wrong)
	}
}

_involves(clash, names) if {
	some name in clash.flags
	name in names
}

# A clash names its `flags`, and says in `since` what is wrong. The first flag that the user wrote takes the blame.
_blamed(list, clash) := {"flag": written[0], "why": $"cannot work as set: {clash.since}", "fix": clash.fix} if {
	written := [name | some name in clash.flags; list.given[name]]
}

_one_for_each_flag(found) := {min({other | some other in found; other.flag == fault.flag}) | some fault in found}
