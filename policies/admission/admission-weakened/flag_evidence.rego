# Names the API server's flag behind each protection that goes, and its control in the CIS benchmark.
package cattleguard.rules["admission-weakened"].flag_evidence

import data.cattleguard.lib.cis
import data.cattleguard.lib.posture
import data.cattleguard.lib.settings

lines(change, both) := sort({concat(" ", array.concat([$"The flag {name} is edited."], _control(guard))) |
	change.type == "rancher2_cluster_v2"
	some guard in (both.before.guards - both.after.guards)
	some name in _flags(guard)
	_written(change, "before", name) != _written(change, "after", name)
})

_written(change, side, name) := settings.flag(settings.on_servers(change, side, "possible"), name)

_flags(guard) := [_flag_of[guard]] if {
	_flag_of[guard]
} else := ["enable-admission-plugins", "disable-admission-plugins"] if {
	not guard in (object.keys(posture.guard_names) - {"EventRateLimit"})
}

_flag_of := {"no-anonymous": "anonymous-auth", "authorization": "authorization-mode", "audit-log": "audit-policy-file"}

_control(guard) := [cis.citation(control) | control := _controls[guard]]

_controls := {
	"no-anonymous": "1.2.1", "DenyServiceExternalIPs": "1.2.3", "authorization": "1.2.6", "EventRateLimit": "1.2.9",
	"AlwaysPullImages": "1.2.11", "ServiceAccount": "1.2.12", "NamespaceLifecycle": "1.2.13", "NodeRestriction": "1.2.14",
	"audit-log": "3.2.1",
}
