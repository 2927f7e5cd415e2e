# Puts into words what the generated tables have against a flag.
package cattleguard.rules["flag-stops-component"].wording

import data.cattleguard.lib.flags
import data.cattleguard.lib.text

# of gives a fault's `reason`, its `fix`, and the `names` that tell it from other faults of the same flag.
of(list, fault) := object.union({"flag": fault.flag, "names": []}, _words(list, fault))

of_bound(fault) := {"flag": fault.flag, "names": [], "reason": $"{fault.flag} {fault.why}", "fix": fault.fix}

_words(list, fault) := {
	"names": [fault.subject],
	"reason": $"{_why_unknown(fault, _nouns[fault.table])}{_named_by(fault)}",
	"fix": flags.fix_for_unknown(list, fault),
} if {
	fault.kind == "unknown"
}

_words(_, fault) := {
	"reason": $"{fault.flag} takes {_types[fault.type]}, and not {text.quote(substring(fault.subject, 0, 80))}",
	"fix": $"Set {fault.flag} to {_types[fault.type]}.{object.get(_hints, fault.type, "")}",
} if {
	fault.kind == "wrong-type"
}

_words(list, fault) := {
	"reason": $"{_item(fault)} in {list.component}-arg is not written as name=value",
	"fix": "Write each flag as one item, name=value, with no spaces around the equals sign, and with two leading dashes or none.",
} if {
	fault.kind == "malformed"
}

_words(list, fault) := {
	"names": [fault.subject],
	"reason": $"the feature gate {fault.subject} is locked to {fault.other}",
	"fix": $"Take {fault.subject} out of feature-gates in {list.component}-arg. This version can no longer switch it.",
} if {
	fault.kind == "locked-gate"
}

_words(list, fault) := {
	"names": [fault.subject, fault.other],
	"reason": $"the feature gate {fault.subject} is on and needs {fault.other}, which is off",
	"fix": $"Switch {fault.other} on, or {fault.subject} off, in the feature-gates of {list.component}-arg.",
} if {
	fault.kind == "unmet-need"
}

_words(_, fault) := {
	"reason": "feature-gates has gates both with and without the prefix kube:",
	"fix": "Write every gate without the prefix.",
} if {
	fault.kind == "mixed-prefixes"
}

_item(fault) := fault.flag if {
	fault.flag != ""
} else := "an item"

_named_by(fault) := "" if {
	fault.table in object.keys(flags.titles)
} else := $", which {fault.flag} names"

_why_unknown(fault, noun) := $"{fault.since} dropped the {noun} {fault.subject}" if {
	fault.since != ""
} else := $"the {noun} {fault.subject} comes only with {fault.arrives}" if {
	fault.arrives != ""
} else := $"Kubernetes dropped the {noun} {fault.subject} long ago" if {
	fault.retired
} else := $"it has no {noun} {flags.subject(fault)}"

_nouns := object.union({component: "flag" | some component, _ in flags.titles}, {
	"gate": "feature gate",
	"etcd-gate": "feature gate",
	"plugin": "admission plugin",
	"controller": "controller",
	"cipher": "cipher suite",
})

_types := {
	"bool": "true or false",
	"int32": "a whole number of up to 32 bits",
	"int64": "a whole number",
	"uint64": "a whole number from 0 up",
	"int32s": "whole numbers with commas between them",
	"float32": "a number",
	"float64": "a number",
	"duration": "a duration such as 30s, 5m or 24h",
	"strings": "items with commas between them",
	"csv-pairs": "pairs such as a=1,b=2",
	"pair": "one pair such as a=1",
	"pairs": "pairs such as a=1,b=2",
	"thresholds": "thresholds such as memory.available<500Mi,nodefs.available<10%",
	"headers": "pairs such as a:1,b:2",
	"gates": "gates such as A=true,B=false",
	"prefixed-gates": "gates such as A=true,B=false",
	"ip": "an IP address",
	"ip-port": "an IP address, with or without a port",
	"cidrs": "networks such as 10.0.0.0/16",
	"port-range": "a range of ports such as 30000-32767",
	"level": "a whole number from 0 up",
	"levels": "pairs of a file and a level such as server=4",
	"quantity": "a quantity such as 512Ki or 2M",
	"certificate": "two files such as tls.crt,tls.key",
	"taints": "taints such as key=value:NoSchedule",
	"numa-memory": "reservations such as 0:memory=1Gi;1:memory=2Gi",
	"etcd-string": "text other than a bare number",
	"etcd-bool": "true or false",
	"etcd-int": "a whole number",
	"etcd-uint": "a whole number from 0 up",
	"etcd-uint32": "a whole number from 0 up, of up to 32 bits",
	"etcd-duration": "a whole number of nanoseconds",
	"etcd-list": "a list in brackets such as [a,b]",
	"etcd-block": "a block of settings",
}

_hints := {
	"duration": " It needs a unit, and the largest unit is h.",
	"int32": " It takes no unit.",
	"int64": " It takes no unit.",
	"etcd-int": " It takes no unit.",
	"etcd-uint": " It takes no unit.",
	"etcd-duration": " etcd gets it in a config file, where 5s is 5000000000.",
	"etcd-string": " etcd gets it in a config file, where a number has another type. Give a period its unit, as in 1h.",
	"etcd-block": " No flag can write one, so take it out of etcd-arg.",
}
