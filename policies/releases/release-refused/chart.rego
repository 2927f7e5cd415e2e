# Why Helm stops before it changes anything.
package cattleguard.rules["release-refused"].chart

import data.cattleguard.lib.releases

problems(release) := _refusals(release) | _stranded(release)

default _refusals(_) := set()

_refusals(release) := {releases.harm(
	$"it needs Kubernetes {wanted}",
	$"version {release.version} of the chart needs Kubernetes {wanted}, and the cluster runs {release.kubernetes}",
	["kube-version", release.version],
	"Take a version of the chart that fits, or upgrade the cluster first.",
)} if {
	release.refusal.cause == "kube-version"
	wanted := release.refusal.place
}

_refusals(release) := {harm |
	some detail in release.refusal.details
	harm := releases.harm(
		"its values fail the chart's schema",
		$"the chart's schema refuses {detail}",
		["schema", split(detail, ":")[0]],
		"Correct those values.",
	)
} if {
	release.refusal.cause == "schema"
}

_refusals(release) := {releases.harm(
	"a template fails",
	$"a template fails{_at(release.refusal.place)}: {trim_suffix(concat(" ", release.refusal.details), ".")}",
	["template", release.refusal.place],
	$"Change the values as the template asks.{_about_gaps(release.refusal.details)}",
)} if {
	release.refusal.cause == "template"
}

_about_gaps(details) := " Each … in its message stands for a word that may come from the values." if {
	contains(concat("", details), "…")
} else := ""

_at("") := ""

_at(place) := $" at {place}" if place != ""

_stranded(release) := {harm |
	some item in release.stranded
	harm := releases.harm(
		$"the installed release has a {item.kind} of an API that is gone",
		$"the installed {releases.label(release, item)} is in {item.api_version}, which the cluster no longer serves",
		["stranded", item.api_version, item.kind],
		"Rewrite the stored release first, for example with the Helm plugin mapkubeapis.",
	)
}
