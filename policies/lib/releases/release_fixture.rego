# Builds changes that have releases, for the tests of the rules that judge them.
package cattleguard.lib.release_fixture

import data.cattleguard.lib.fixture

_app := {
	"id": "c-1.shop/web", "cluster_id": "c-1", "namespace": "shop", "name": "web",
	"chart_name": "web", "chart_version": "1.0.0", "values": "(sensitive:1)",
}

_cluster := {"id": "fleet-default/prod", "name": "prod", "cluster_v1_id": "c-1"}

_release := {"cluster": "c-1", "kubernetes": "v1.33.5+rke2r1", "is_read": true, "chart": "web", "version": "1.0.0"}

_named := {"clusters": {"c-1": {"name": "prod"}}}

# app is a plan that edits an app's values. Its release has the given fields.
app(release, lookups) := _of_app({"values": "(sensitive:2)"}, release, lookups)

# upgrade is a plan that gives an app another version.
upgrade(release, lookups) := _of_app({"chart_version": "2.0.0"}, object.union({"version": "2.0.0"}, release), lookups)

_of_app(edits, release, lookups) := _plan(
	fixture.update("rancher2_app_v2.web", _app, edits),
	object.union({"source": "app", "namespace": "shop", "name": "web"}, release),
	lookups,
)

manifest(release, lookups) := _of_cluster("additional_manifest", object.union({"source": "manifest"}, release), lookups)

bundled(release, lookups) := _of_cluster(
	"chart_values",
	object.union({"source": "bundled", "namespace": "kube-system", "name": "rke2-coredns"}, release),
	lookups,
)

_of_cluster(attribute, release, lookups) := _plan(
	fixture.update("rancher2_cluster_v2.prod", _cluster, {"rke_config": [{attribute: "{kind: A, a: {b: 1}}"}]}),
	release,
	lookups,
)

_plan(change, release, lookups) := fixture.plan(
	[object.union(change, {"releases": [object.union(_release, release)]})],
	object.union(_named, lookups),
)

# item is an object in the namespace shop, with more fields such as its outlines.
item(action, kind, name, fields) := object.union({"action": action, "kind": kind, "namespace": "shop", "name": name}, fields)

# edit is the field of an object in which one path changes. A side that is null is not set.
edit(path, before, after) := {"edits": {path: {"was_set": before != null, "is_set": after != null, "before": before, "after": after}}}
