package cattleguard.lib.access_test

import data.cattleguard.lib.access
import data.cattleguard.lib.fixture

_binding(address, after, sources) := object.union(fixture.create(address, after), {"sources": sources})

test_a_grant_names_the_new_project_with_its_key if {
	binding := _binding(
		`rancher2_project_role_template_binding.team["pay"]`,
		{"group_principal_id": "okta_group://pay", "role_template_id": "project-owner", "project_id": "(unknown)"},
		{"project_id": ["rancher2_project.all"]},
	)
	projects := [
		fixture.create(`rancher2_project.all["ads"]`, {"name": "ads"}),
		fixture.create(`rancher2_project.all["pay"]`, {"name": "pay"}),
	]
	said := access.grant(binding) with input as fixture.plan(projects, {})
	said == "group okta_group://pay gets role project-owner in new project pay"
}

test_a_grant_names_a_new_user_role_and_cluster if {
	binding := _binding(
		"rancher2_cluster_role_template_binding.ana",
		{"user_id": "(unknown)", "user_principal_id": "(unknown)", "role_template_id": "(unknown)", "cluster_id": "(unknown)"},
		{"user_id": ["rancher2_user.ana"], "role_template_id": ["rancher2_role_template.ci"], "cluster_id": ["rancher2_cluster_v2.eu"]},
	)
	made := [
		fixture.create("rancher2_user.ana", {"username": "ana", "name": "Ana B"}),
		fixture.create("rancher2_role_template.ci", {"name": "ci"}),
		fixture.create("rancher2_cluster_v2.eu", {"name": "eu"}),
	]
	said := access.grant(binding) with input as fixture.plan(made, {})
	said == "new user ana gets new role ci in new cluster eu"
}

test_a_grant_names_its_role_where_the_project_cannot_be_told if {
	binding := _binding("rancher2_project_role_template_binding.a", {"role_template_id": "read-only", "project_id": "(unknown)"}, {})
	said := access.grant(binding) with input as fixture.plan([], {})
	said == "a new user gets role read-only in a new project"
}

test_a_binding_of_nulls_reads_whole if {
	access.role_and_scope({"role_template_id": null, "project_id": null, "cluster_id": null}) == "a role"
}
