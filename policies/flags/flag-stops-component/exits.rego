# Finds the flags with which a component does one job and exits, or exits at once.
package cattleguard.rules["flag-stops-component"].exits

import data.cattleguard.rules["flag-stops-component"].values

_flags := {
	"kube-apiserver": ["help", "version"],
	"kube-controller-manager": ["help", "version"],
	"kube-proxy": ["help", "version", "cleanup", "init-only", "write-config-to"],
	"kube-scheduler": ["help", "version", "write-config-to"],
	"kubelet": ["help", "version", "runonce"],
}

faults(list) := {{"flag": name, "why": "makes it exit", "fix": $"Take {name} out of the list."} |
	some name in _flags[list.component]

	# With a version number, this flag only changes the version that the component reports.
	found := values.written(list, name)
	not regex.match(`^v\d`, found)
	values.holds(list, name)
}
