# Words the finding for a group of causes that bring in the same setting.
package cattleguard.rules["admission-tightened"].wording

import data.cattleguard.lib.clusters
import data.cattleguard.lib.index
import data.cattleguard.lib.pod_security
import data.cattleguard.lib.posture
import data.cattleguard.lib.summaries
import data.cattleguard.lib.text
import data.cattleguard.lib.value
import data.cattleguard.rules["admission-tightened"].refused

# message puts the clusters between a wording's two halves.
message(said, where) := concat("", [said.opening, where, said.rest])

clusters_named(ids) := text.counted("cluster", _names(ids))

_names(ids) := {clusters.with_id(id).name | some id in ids}

of_hazard(group) := {
	"summary": $"{_subject(group)} will refuse the pods of {_victims(roles, total)}",
	"opening": $"Pod Security will refuse new pods of {text.plural(total, "workload")} in ",
	"rest": concat(" ", array.flatten([
		$", because {_reasons(group, {hit.namespace | some hit in hits})}.",
		[$"That breaks {text.join(roles)}." | count(roles) > 0],
		"Pods that run now keep running, until a rollout or a drain needs new ones.",
		[_exempt_users | _may_have_exempt_creator(hits)],
		_remarks(group),
	])),
	"evidence": _evidence(lines, count({hit.cluster | some hit in hits})),
	"fix": _fix(min(group), hits),
} if {
	hits := [hit | some cause in group; some hit in refused.by(cause)]
	roles := {hit.role | some hit in hits} - {""}
	lines := _lines(hits)
	total := count({[hit.namespace, hit.kind, name] | some hit in hits; some name in hit.names})
}

of_all_clear(group) := {
	"summary": $"{_subject(group)} gets stricter, and refuses no workload{concat("", [" that was read" | count(_unchecked(group)) > 0])}",
	"opening": "Every workload that Pod Security admits today in ",
	"rest": concat(" ", array.flatten([$" is still admitted once {_reasons(group, _stepped(group, "namespaces"))}.", _remarks(group)])),
}

_subject(group) := cause.setting if {
	cause := min(group)
	not cause.change.type in clusters.types
} else := "Pod Security"

_victims(roles, total) := text.plural(total, "workload") if {
	count(roles) == 0
} else := summaries.list(roles)

# _stepped gives the values of a group's steps of one kind.
_stepped(group, kind) := {step[1] |
	some cause in group
	some step in cause.steps
	step[0] == kind
}

# A move to another template can drop many exemptions, so only those of the given namespaces are named.
_reasons(group, namespaces) := value.first([concat(" and ", reasons), "its settings change"]) if {
	reasons := array.flatten([
		["its admission plugin is switched on" | count(_stepped(group, "plugin")) > 0],
		[_rise(min(group), level) | some level in _stepped(group, "level")],
		[$"the version of the standard becomes {version}" | some version in _stepped(group, "version")],
		_no_longer_exempt("namespace", _stepped(group, "namespaces") & namespaces),
		_no_longer_exempt("user", _stepped(group, "usernames")),
		_no_longer_exempt("runtime class name", _stepped(group, "runtimeClasses")),
	])
}

_rise(cause, level) := $"the level of namespace {cause.namespace} rises to {level}" if {
	cause.namespace != ""
} else := $"{value.first([cause.setting, "the admission configuration"])} raises the level to {level}"

_no_longer_exempt(noun, names) := [$"{text.named(noun, names)} {verb} no longer exempt" |
	count(names) > 0
	verb := object.get({1: "is"}, count(names), "are")
]

_exempt_users := "A pod that an exempt user creates is still admitted, but a pod does not say who created it."

_may_have_exempt_creator(hits) if {
	some hit in hits
	refused.may_have_exempt_creator(hit)
}

_remarks(group) := array.concat(
	["Each cluster picks up the template at its next update." | min(group).change.type == posture.template_type],
	[$"The check could not read all of {text.named("cluster", _names(_unchecked(group)))}." | count(_unchecked(group)) > 0],
)

_unchecked(group) := {id | some cause in group; some id in (cause.clusters - refused.checked(cause))}

# _lines has the hits that share a line, by a key that sorts the vital ones first.
_lines(hits) := index.group({[[hit.role == "", hit.namespace, hit.role, hit.checks], hit] | some hit in hits})

_evidence(lines, cluster_count) := array.concat(
	[_line(lines[key], cluster_count) | some key in array.slice(keys, 0, 8)],
	[$"and more workloads in {text.named("namespace", rest)}" | count(rest) > 0],
) if {
	keys := sort(object.keys(lines))
	rest := {key[1] | some key in array.slice(keys, 8, count(keys))}
}

_line(hits, cluster_count) := $"In {first.namespace}{notes}, {text.join(names)} {verb}: {checks}" if {
	first := min(hits)
	names := {_name(hit, name) | some hit in hits; some name in hit.names}
	verb := object.get({1: "fails"}, count(names), "fail")
	checks := concat(", ", {pod_security.describe(check) | some check in first.checks})
	ids := {hit.cluster | some hit in hits}
	notes := _in_brackets(array.concat([first.role | first.role != ""], [_clusters_in_brief(ids) | count(ids) < cluster_count]))
}

_clusters_in_brief(ids) := text.named("cluster", _names(ids)) if {
	count(ids) <= 3
} else := clusters_named(ids)

_in_brackets(notes) := concat("", [$" ({concat("; ", notes)})" | count(notes) > 0])

_name(hit, name) := $"static pod {name} (which still runs, unlisted)" if {
	hit.kind == "StaticPod"
} else := $"{hit.kind} {name} (no pod now)" if {
	hit.idle
} else := $"{hit.kind} {name}"

_fix(cause, hits) := concat(" ", [
	_remedy(cause, {hit.namespace | some hit in hits; hit.role != ""}),
	"To list the pods of a namespace that fail, run:",
	$"kubectl label --dry-run=server --overwrite ns NAME {pod_security.level_label}=LEVEL",
])

_remedy(cause, vital) := "Keep the namespace's level until its workloads meet the new one." if {
	cause.namespace != ""
} else := $"Exempt {text.named("namespace", vital)} in {_template(cause)}, in this same change. For any other namespace, {_way_out}" if {
	count(vital) > 0
} else := $"For each namespace, {_way_out}"

_template(cause) := cause.setting if {
	startswith(cause.setting, "template ")
} else := "a template that the cluster names"

_way_out := $"bring its workloads up to the standard first, or give it a lower level with the label {pod_security.level_label}."
