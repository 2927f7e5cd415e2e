# One model of admission control, and one comparison, for every kind of cluster.
#
# A posture has:
#   psa     the Pod Security defaults and exemptions; only `source` where they cannot be read
#   file    the cluster's own admission file
#   guards  the other protections that are on: those in guard_names, and plugins by their own name
#   psp     the default PodSecurityPolicy template
package cattleguard.lib.posture

import data.cattleguard.lib.changes
import data.cattleguard.lib.index
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value

levels := {"privileged": 0, "baseline": 1, "restricted": 2}

no_psa := {"source": "", "defaults": {}, "exemptions": {}}

none := {"psa": no_psa, "file": "", "guards": set(), "psp": ""}

# level is a mode's level; Kubernetes takes an unset one for privileged.
level(psa, mode) := value.first([value.text(psa.defaults, mode), "privileged"])

readable(psa) if {
	every mode in ["enforce", "audit", "warn"] {
		levels[level(psa, mode)] >= 0
	}
}

# from_configuration reads a PodSecurityConfiguration, or Rancher's copy of one.
from_configuration(source, configuration) := {
	"source": source,
	"defaults": value.fields(configuration, "defaults"),
	"exemptions": value.fields(configuration, "exemptions"),
}

# from_resource reads a rancher2_pod_security_admission_configuration_template.
from_resource(values) := {
	"source": $"template {values.name}",
	"defaults": {replace(name, "_", "-"): setting | some name, setting in value.fields(values, ["defaults", 0])},
	"exemptions": {replace(name, "_c", "C"): list | some name, list in value.fields(values, ["exemptions", 0])},
}

template_type := "rancher2_pod_security_admission_configuration_template"

# template is a template as it is now. Only without a server do the built-in names stand for their levels.
template("") := no_psa

template(name) := from_configuration($"template {name}", input.live.admission_templates.items[name].configuration) if {
	name != ""
} else := from_resource(_in_state[name]) if {
	name != ""
} else := {"source": $"template {name}", "defaults": {"enforce": trim_prefix(name, "rancher-")}, "assumed": true} if {
	name in {"rancher-restricted", "rancher-privileged"}
} else := {"source": $"template {name}", "name": name} if {
	name != ""
}

# template_after is what a cluster gets by going from one template to another. An edit to the
# template that it stays on has a finding of its own.
template_after(old, new) := from_resource(_written[new]) if {
	old != new
} else := template(new)

# once_edited is what a cluster's settings come to when it has picked up this run's edit to their template.
once_edited(psa) := from_resource(_written[template_name(psa)]) if {
	_written[template_name(psa)]
} else := psa

# template_name is undefined for settings that come from no template.
template_name(psa) := trim_prefix(psa.source, "template ") if startswith(psa.source, "template ")

_in_state := index.unique({[change.id, change.before] | some change in changes.of(template_type)})

_written := index.unique({[change.after.name, change.after] | some change in changes.written(template_type)})

# losses compares two postures. Each has a severity, a text, a brief form of that text, and a key that is free of wording.
losses(before, after) := union({
	psa_losses(before.psa, after.psa, after.file),
	_file_losses(before, after),
	_guard_losses(before.guards - after.guards),
	_psp_losses(before.psp, after.psp),
})

_loss(severity, key, what) := {"severity": severity, "key": key, "former_key": key, "text": what, "brief": what}

_briefly(loss, brief) := object.union(loss, {"brief": brief})

guard_names := {
	"audit-log": "the audit log",
	"EventRateLimit": "the event rate limit",
	"secrets-encryption": "secrets encryption",
	"PodSecurityPolicy": "PodSecurityPolicy",
	"no-anonymous": "its refusal of anonymous requests",
	"authorization": "all authorization (AlwaysAllow lets anyone do anything)",
}

_guard_losses(off) := {object.union(loss, {"former_key": names, "brief": $"loses {summaries.list(names)}"})} if {
	count(off) > 0
	names := {object.get(guard_names, guard, $"the {guard} admission plugin") | some guard in off}
	loss := _loss("error", off, $"it loses {text.join(names)}")
} else := set()

psa_losses(before, after, file_after) := set() if {
	before == after
} else := set() if {
	file_after != ""
	after == no_psa
} else := _lowered(before, after) | _loosened(before, after) if {
	readable(before)
	readable(after)
} else := {object.union(removal, {"former_key": before.source})} if {
	after == no_psa
	removal := _loss("error", ["removed", value.text(before, "name")], $"Pod Security {before.source} is removed")
} else := set()

_lowered(before, after) := {_briefly(_loss("error", ["enforce", old, new], what), brief) |
	old := level(before, "enforce")
	new := level(after, "enforce")
	levels[new] < levels[old]
	what := $"Pod Security enforcement falls from {old}{_via(before, after)} to {new}{_via(after, before)}"
	brief := $"Pod Security falls from {old} to {new}"
}

_via(psa, other) := $" ({psa.source})" if {
	not psa.source in {"", other.source}
} else := " (no Pod Security settings)" if {
	psa == no_psa
} else := ""

_loosened(before, after) := set() if {
	some side in [before, after]
	side.assumed
} else := set() if {
	after == no_psa
} else := union({_quieter(before, after), _exempted(before, after), _older(before, after)})

_quieter(before, after) := {_briefly(_loss("warning", [mode, new], $"the {what}"), $"Pod Security's {what}") |
	some mode in ["audit", "warn"]
	old := level(before, mode)
	new := level(after, mode)
	levels[new] < levels[old]
	what := $"{mode} level falls from {old} to {new}"
}

_exempted(before, after) := {_briefly(_loss("warning", [list, added], what), brief) |
	not "privileged" in {level(before, "enforce"), level(after, "enforce")}
	some list, noun in {"namespaces": "namespace", "usernames": "user", "runtimeClasses": "runtime class name"}
	added := _names(after, list) - _names(before, list)
	count(added) > 0
	what := $"{text.named(noun, added)} will be exempt"
	brief := $"Pod Security exempts {summaries.named(noun, added)}"
}

_names(psa, list) := {$"{name}" |
	some name in value.items(psa.exemptions, list)
	name != "(unknown)"
}

_older(before, after) := {_briefly(_loss("warning", ["version", new], $"enforcement {what}"), $"Pod Security {what}") |
	level(before, "enforce") == level(after, "enforce")
	level(after, "enforce") != "privileged"
	new := value.text(after.defaults, "enforce-version")
	pinned_minor(new) < pinned_minor(value.text(before.defaults, "enforce-version"))
	what := $"goes back to the standard of {new}"
}

# "latest" and an unset version are newer than any number.
pinned_minor(version) := to_number(trim_prefix(version, "v1.")) if {
	regex.match(`^v1\.(0|[1-9]\d*)$`, version)
} else := 999

_file_losses(before, after) := {_briefly(loss, $"loses its admission file {before.file}")} if {
	before.file != ""
	after.file == ""
	not _enforces(after.psa)
	loss := _loss("error", before.file, $"its admission-control-config-file flag ({before.file}) is removed")
} else := {_loss("warning", before.file, $"{after.psa.source} takes over from its own admission file, {before.file}")} if {
	before.file != ""
	after.file == ""
	not endswith(before.file, "/rancher-psact.yaml")
} else := {_loss("warning", after.file, $"admission control moves to the file {after.file}")} if {
	file_takes_over(before, after)
} else := set()

_enforces(psa) if {
	psa != no_psa
	not _privileged(psa)
}

_privileged(psa) if level(psa, "enforce") == "privileged"

file_takes_over(before, after) if {
	not after.file in {"", before.file}
	_has_admission(before)
}

_has_admission(posture) if posture.file != ""

_has_admission(posture) if _enforces(posture.psa)

_psp_losses(old, new) := {_loss("error", ["psp", old], $"PodSecurityPolicy template {old} no longer applies") |
	not old in {"", "unrestricted"}
	new in {"", "unrestricted"}
}

# doubt says why two postures cannot be compared in full, where that is so.
doubt(before, after) := $"{psa.source} cannot be read, so its Pod Security level is not known" if {
	before.psa != after.psa
	after.psa != no_psa
	not _nothing_to_lose(before.psa)
	psa := [side |
		some side in [before.psa, after.psa]
		not readable(side)
	][0]
} else := $"the admission file {after.file} is on the nodes, where it cannot be read" if {
	file_takes_over(before, after)
} else := $"PodSecurityPolicy templates {before.psp} and {after.psp} cannot be compared" if {
	before.psp != after.psp
	count({before.psp, after.psp} & {"", "unrestricted"}) == 0
	after.psp != "restricted-noroot"
}

_nothing_to_lose(psa) if psa == no_psa

# severity is the worst among losses.
severity(found) := min({loss.severity | some loss in found})

# sentence reads the worst losses; the others are evidence.
sentence(found) := text.join({loss.text | some loss in _worst(found)})

summary(found) := summaries.list({loss.brief | some loss in _worst(found)})

_worst(found) := {loss |
	some loss in found
	loss.severity == severity(found)
}

lesser(found) := sort({loss.text |
	some loss in found
	loss.severity != severity(found)
})

keys(found) := {loss.key | some loss in found}

# former_keys are those in the first release's fingerprints.
former_keys(found) := {loss.former_key | some loss in found}
