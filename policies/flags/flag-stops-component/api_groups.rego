# Finds what the API server refuses in runtime-config.
package cattleguard.rules["flag-stops-component"].api_groups

import data.cattleguard.rules["flag-stops-component"].values

# The versions that the API server knows of each group, whether or not it can still serve them.
_groups := {
	"admission.k8s.io": ["v1", "v1beta1"],
	"admissionregistration.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"apiextensions.k8s.io": ["v1", "v1beta1"],
	"apiregistration.k8s.io": ["v1", "v1beta1"],
	"apps": ["v1", "v1beta1", "v1beta2"],
	"authentication.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"authorization.k8s.io": ["v1", "v1beta1"],
	"autoscaling": ["v1", "v2", "v2beta1", "v2beta2"],
	"batch": ["v1", "v1beta1"],
	"certificates.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"coordination.k8s.io": ["v1", "v1beta1", "v1alpha1", "v1alpha2"],
	"discovery.k8s.io": ["v1", "v1beta1"],
	"events.k8s.io": ["v1", "v1beta1"],
	"extensions": ["v1beta1"],
	"flowcontrol.apiserver.k8s.io": ["v1", "v1beta1", "v1beta2", "v1beta3"],
	"imagepolicy.k8s.io": ["v1alpha1"],
	"internal.apiserver.k8s.io": ["v1alpha1"],
	"networking.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"node.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"policy": ["v1", "v1beta1"],
	"rbac.authorization.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"resource.k8s.io": ["v1", "v1beta1", "v1beta2", "v1alpha2", "v1alpha3"],
	"scheduling.k8s.io": ["v1", "v1beta1", "v1alpha1", "v1alpha2"],
	"storage.k8s.io": ["v1", "v1beta1", "v1alpha1"],
	"storagemigration.k8s.io": ["v1beta1", "v1alpha1"],
}

# Those that only some minor versions of Kubernetes know.
_lifetimes := {
	"autoscaling/v2beta1": {"until": 35},
	"autoscaling/v2beta2": {"until": 35},
	"coordination.k8s.io/v1alpha1": {"from": 31, "until": 31},
	"coordination.k8s.io/v1alpha2": {"from": 32},
	"networking.k8s.io/v1alpha1": {"until": 33},
	"resource.k8s.io/v1": {"from": 34},
	"resource.k8s.io/v1alpha2": {"until": 30},
	"resource.k8s.io/v1alpha3": {"from": 31},
	"resource.k8s.io/v1beta1": {"from": 32},
	"resource.k8s.io/v1beta2": {"from": 33},
	"scheduling.k8s.io/v1alpha1": {"until": 35},
	"scheduling.k8s.io/v1alpha2": {"from": 36},
	"storagemigration.k8s.io/v1alpha1": {"until": 34},
	"storagemigration.k8s.io/v1beta1": {"from": 35},
}

_minors := {"from": 30, "until": 36}

_sweeping := {"api/all", "api/ga", "api/beta", "api/alpha"}

# In the order in which they decide whether priority and fairness has its API.
_flow_control := ["flowcontrol.apiserver.k8s.io/v1", "api/ga", "api/all"]

faults(list) := union({_unknown(list), _not_boolean(list), _no_flow_control(list)}) if {
	list.component == "kube-apiserver"
	list.given["runtime-config"]
} else := set()

_unknown(list) := {_fault($"names {key}, which this version does not have", _known_instead(list, key)) |
	values.applies(list, _minors)
	some item in values.items(list, "runtime-config")
	key := trim_space(split(item, "=")[0])
	not key in _sweeping
	not _is_known(list, key)
}

# The core group has several spellings.
_is_known(_, key) if regex.match(`^(v1|api/v1|api/legacy|/v1)(/|$)`, key)

_is_known(list, key) if {
	parts := split(key, "/")
	count(parts) <= 3
	parts[1] in _versions(list, parts[0])
}

_versions(list, group) := [version |
	some version in _groups[group]
	values.applies(list, object.get(_lifetimes, $"{group}/{version}", {}))
]

_known_instead(list, key) := $"Take it out, or use a version that {group} has: {concat(", ", _versions(list, group))}." if {
	group := split(key, "/")[0]
	group in object.keys(_groups)
} else := "Take it out, or write it as GROUP/VERSION=true."

_not_boolean(list) := {_fault($"must set {key} to true or false", $"Write {key}=true or {key}=false.") |
	bare := {item: "" | some item in values.items(list, "runtime-config"); item in _sweeping}
	some key, setting in object.union(bare, values.pairs(list, "runtime-config", "="))
	not values.matches(_switch(key), setting)
}

_switch(key) := `true|false` if {
	key in _sweeping
} else := $"|{values.boolean}"

_no_flow_control(list) := {_fault("switches off the API that priority and fairness needs", $"Add {_flow_control[0]}=true to it.") |
	values.is_whole(list, "runtime-config")
	settings := values.pairs(list, "runtime-config", "=")
	deciding := [setting | some key in _flow_control; setting := settings[key]]
	deciding[0] == "false"
	values.fails(list, "enable-priority-and-fairness=false")
}

_fault(why, fix) := {"flag": "runtime-config", "why": why, "fix": fix}
