package cattleguard.lib.pod_security_test

import data.cattleguard.lib.fixture
import data.cattleguard.lib.pod_security

_violations := [
	{"level": "baseline", "check": "sysctls", "from": 0, "until": 26},
	{"level": "baseline", "check": "hostProbesAndHostLifecycle", "from": 34, "until": 999},
	{"level": "restricted", "check": "runAsUser", "from": 23, "until": 999},
]

_failed(level, version, minor) := pod_security.failed_checks(_violations, pod_security.policy_of(level, version, minor))

test_a_level_and_a_version_pick_the_checks if {
	_failed("privileged", "latest", 34) == set()
	_failed("baseline", "v1.26", 34) == {"sysctls"}
	_failed("baseline", "latest", 33) == set()
	_failed("baseline", "v1.35", 33) == set()
	_failed("restricted", "latest", 34) == {"hostProbesAndHostLifecycle", "runAsUser"}
}

_run := fixture.plan([fixture.create("rancher2_namespace.new", {"name": "new", "project_id": "c-1:p-1", "labels": _baseline})], {
	"provisioning_clusters": {"fleet-default/prod": {"status": {"clusterName": "c-1"}, "spec": {
		"kubernetesVersion": "v1.33.5+rke2r1",
		"defaultPodSecurityAdmissionConfigurationTemplateName": "strict",
		"rkeConfig": {},
	}}},
	"admission_templates": {"strict": {"configuration": {
		"defaults": {"enforce": "restricted", "enforce-version": "v1.30"},
		"exemptions": {"namespaces": ["exempt"]},
	}}},
	"pod_security_labels/c-1": {name: {"metadata": {"labels": _baseline}} | some name in ["exempt", "labelled"]},
})

_baseline := {"pod-security.kubernetes.io/enforce": "baseline"}

test_an_exemption_outranks_a_label_and_a_label_the_template if {
	policies := {name: pod_security.enforced("c-1", name) | some name in ["plain", "labelled", "new", "exempt"]} with input as _run
	policies == {
		"plain": {"level": "restricted", "version": "v1.30", "minor": 30},
		"labelled": {"level": "baseline", "version": "v1.30", "minor": 30},
		"new": {"level": "baseline", "version": "v1.30", "minor": 30},
		"exempt": {"level": "privileged", "version": "latest", "minor": 33},
	}
}
