package workload

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"
	"sigs.k8s.io/yaml"
)

func object(t *testing.T, text string) *Object {
	t.Helper()
	var tree any
	if err := yaml.Unmarshal([]byte(text), &tree); err != nil {
		t.Fatal(err)
	}
	var decoded Object
	if err := json.Unmarshal([]byte(encode(t, tree)), &decoded); err != nil {
		t.Fatal(err)
	}
	return &decoded
}

func encode(t *testing.T, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestViolationsAgreeWithTheEvaluatorAtEveryVersion(t *testing.T) {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range []string{
		`{containers: [{}]}`,
		`{containers: [{securityContext: {privileged: true}}]}`,
		`{containers: [{livenessProbe: {tcpSocket: {host: elsewhere}}}]}`,
		`{securityContext: {sysctls: [{name: net.ipv4.tcp_keepalive_time}]}, containers: [{}]}`,
		`{os: {name: windows}, securityContext: {runAsNonRoot: true}, containers: [{}]}`,
		`{hostUsers: false, containers: [{securityContext: {procMount: Unmasked}}]}`,
	} {
		pod := object(t, "spec: "+spec)
		violations := Violations(&pod.Metadata, &pod.Spec.PodSpec)
		for _, level := range []api.Level{api.LevelBaseline, api.LevelRestricted} {
			for minor := range 45 {
				results := evaluator.EvaluatePod(api.LevelVersion{Level: level, Version: api.MajorMinorVersion(1, minor)}, &pod.Metadata, &pod.Spec.PodSpec)
				refused := slices.ContainsFunc(violations, func(v Violation) bool {
					return v.From <= minor && minor <= v.Until && api.CompareLevels(api.Level(v.Level), level) <= 0
				})
				if refused == policy.AggregateCheckResults(results).Allowed {
					t.Errorf("%s at %s v1.%d: refused is %t by %v", spec, level, minor, refused, violations)
				}
			}
		}
	}
}

func TestAPodsOwnerHasTheNameThatPeopleKnow(t *testing.T) {
	owned := func(kind, name string) string {
		return fmt.Sprintf("ownerReferences: [{kind: %s, name: %s, controller: true}]", kind, name)
	}
	for metadata, want := range map[string]string{
		owned("ReplicaSet", "web-5d9c") + ", labels: {pod-template-hash: 5d9c}":          "Deployment web",
		owned("ReplicaSet", "web-5d9c") + ", labels: {rollouts-pod-template-hash: 5d9c}": "Rollout web",
		owned("ReplicaSet", "web-v2"):                                              "ReplicaSet web-v2",
		owned("Job", "backup-29345760"):                                            "CronJob backup",
		owned("Job", "migrate-20260131"):                                           "Job migrate-20260131",
		owned("InstanceManager", "engine"):                                         "InstanceManager engine",
		owned("Node", "cp-1") + ", annotations: {kubernetes.io/config.mirror: a1}": "StaticPod etcd",
		"ownerReferences: [{kind: ConfigMap, name: other}]":                        "Pod etcd-cp-1",
	} {
		if got := object(t, "{spec: {nodeName: cp-1}, metadata: {name: etcd-cp-1, "+metadata+"}}").owner(); got.kind+" "+got.name != want {
			t.Errorf("%s: got %v, want %s", metadata, got, want)
		}
	}
}

func TestATemplateIsJudgedOnlyWhereNoPodRuns(t *testing.T) {
	const host = "{hostPID: true, containers: [{image: 'example.test:5000/tools/agent:1@sha256:00'}]}"
	verdicts := NewVerdicts()
	for _, added := range [][2]string{
		{Pod, "{metadata: {ownerReferences: [{kind: DaemonSet, name: runs, controller: true}]}, spec: {ephemeralContainers: [{}]}}"},
		{Pod, "{metadata: {ownerReferences: [{kind: DaemonSet, name: runs, controller: true}]}}"},
		{Pod, "{metadata: {name: done}, status: {phase: Succeeded}, spec: " + host + "}"},
		{"DaemonSet", "{metadata: {name: runs}, spec: {template: {spec: " + host + "}}}"},
		{"CronJob", "{metadata: {name: waits}, spec: {jobTemplate: {spec: {template: {spec: " + host + "}}}}}"},
	} {
		verdicts.Add(added[0], object(t, added[1]))
	}
	var got []string
	for _, verdict := range verdicts.ByDigest {
		got = append(got, fmt.Sprintf("%s %v, idle: %t", verdict.Kind, verdict.Workloads[""], verdict.Idle))
	}
	if want := []string{"CronJob map[waits:[agent]], idle: true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlacementsSumUpAWorkloadsPods(t *testing.T) {
	placements := Placements{}
	for i, pod := range []struct{ role, cpu, phase string }{{"primary", "1", "Running"}, {"replica", "250m", "Running"}, {"replica", "1m", "Failed"}} {
		placements.Add(Pod, object(t, fmt.Sprintf(`
metadata:
  namespace: shop
  labels: {role: %[2]s, apps.kubernetes.io/pod-index: "%[1]d"}
  ownerReferences: [{kind: StatefulSet, name: db, controller: true}]
spec:
  nodeName: n%[1]d
  nodeSelector: {disk: ssd}
  containers: [{env: [{name: KEY, value: secret}], resources: {requests: {cpu: "%[3]s", memory: 1Ki}}}]
  volumes: [{persistentVolumeClaim: {claimName: data-%[1]d}}, {emptyDir: {}}]
status: {phase: %[4]s}`, i, pod.role, pod.cpu, pod.phase)))
	}
	const want = `{"shop/StatefulSet/db":{"kind":"StatefulSet","namespace":"shop","name":"db","nodes":{"n0":1,"n1":1},` +
		`"labelled":[{"labels":{"role":"primary"},"nodes":{"n0":1}},{"labels":{"role":"replica"},"nodes":{"n1":1}}],` +
		`"requests":{"cpu":250,"memory":1024},"claims":["data-0","data-1"],"emptyDir":true,"nodeSelector":{"disk":"ssd"}}}`
	if got := encode(t, placements); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
