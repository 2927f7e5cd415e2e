# Finds the values that have the right type, and that a component still refuses.
package cattleguard.rules["flag-stops-component"].bounds

import data.cattleguard.lib.flags

# faults gives each `flag` that stops the list's component. `why` goes on from the flag's name, and `fix` is a sentence.
faults(list) := {{"flag": "max-pods", "why": "must not be negative", "fix": "Set max-pods to the most pods that a node may run."} |
	list.component == "kubelet"
	regex.match(`^-0*[1-9]\d*$`, flags.last(list, "max-pods"))
}
