package cattleguard.rules["role-context-changed_test"]

import data.cattleguard.lib.fixture

_change := fixture.update("rancher2_role_template.ci", {"id": "rt-1", "name": "ci", "context": "project"}, {"context": "cluster"})

_bound(role) := {"project_role_bindings": {"prtb-1": {"roleTemplateId": role, "projectId": "c-1:p-1", "userId": "u-1"}}}

cases["a bound project role becomes a cluster role"] := {
	"input": fixture.plan([_change], _bound("rt-1")),
	"want": [["warning", "role ci becomes a cluster role, despite 1 binding", "becomes a cluster role", "u-1 in project c-1:p-1"]],
}

cases["nobody holds it"] := {"input": fixture.plan([_change], _bound("rt-2")), "want": []}
