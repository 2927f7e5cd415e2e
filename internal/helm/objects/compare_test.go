package objects

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
)

const deployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {tier: front}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: web:1
          env: [{name: KEY, value: CANARY}]
          ports: [{containerPort: 80}]
          resources: {requests: {cpu: 1000m}, limits: {cpu: 2}}
`

func parsed(t *testing.T, text string) Set {
	t.Helper()
	objects, err := Parse(text, "shop", nil)
	if err != nil {
		t.Fatal(err)
	}
	return SetOf(objects)
}

func editedDeployment(t *testing.T, old, now string) []Change {
	t.Helper()
	if !strings.Contains(deployment, old) {
		t.Fatalf("the deployment lacks %q", old)
	}
	changes := Compare(parsed(t, deployment), parsed(t, strings.Replace(deployment, old, now, 1)), nil)
	if text, _ := json.Marshal(changes); strings.Contains(string(text), "CANARY") {
		t.Errorf("a value got out: %s", text)
	}
	return changes
}

func TestWhatAnEditComesTo(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"web:1", "web:2", "restart spec.template"},
		{"CANARY", "CANARY-2", "restart spec.template"},
		{"replicas: 2", "replicas: 3", "update spec.replicas"},
		{"tier: front", "tier: back", "update metadata.labels"},
		{"1000m", "1", ""},
		{"containerPort: 80", "containerPort: 80, protocol: TCP", ""},
		{"containers:", "dnsPolicy: ClusterFirst\n      securityContext: {}\n      nodeSelector:\n      containers:", ""},
		{"containers:", "dnsPolicy: Default\n      containers:", "restart spec.template"},
		{"name: web, labels", "name: web, namespace: shop, labels", ""},
		{"name: web, labels", "name: web, namespace: other, labels", "create delete"},
	} {
		var got []string
		for _, change := range editedDeployment(t, c.old, c.now) {
			got = append(append(got, string(change.Action)), slices.Sorted(maps.Keys(change.Edits))...)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q for %q: got %q, want %q", c.now, c.old, got, c.want)
		}
	}
}

func TestPlainFaultsAreNamedWithoutTheirValues(t *testing.T) {
	for _, c := range []struct{ old, now, want string }{
		{"replicas: 2", "replicas: CANARY", "spec.replicas must be a whole number, and is given text"},
		{"replicas: 2", "replicas: -1", "may not be negative"},
		{"value: CANARY", "value: 5", "must be text in quotes, and is given a number"},
		{"1000m", "CANARY", "not written like"},
		{"1000m", "3", "cpu request may not be above its limit"},
		{"containerPort: 80", "containerPort: 70000", "from 1 to 65535"},
		{"tier: front", "tier: CANARY with spaces", "metadata.labels"},
		{"matchLabels: {app: web}", "matchLabels: {app: other}", "must match the labels"},
		{"image: web:1", "image: web:1\n          imagePullPolicy: CANARY", "one of Always"},
		{"image: web:1", "image: web:1\n          volumeMounts: [{name: CANARY, mountPath: /data}]", "only volumes that the pod has"},
	} {
		faults := editedDeployment(t, c.old, c.now)[0].Faults
		if len(faults) != 1 || !strings.Contains(faults[0].Path+" "+faults[0].Why, c.want) {
			t.Errorf("%q: got %v, want %q", c.now, faults, c.want)
		}
	}
}

func TestAnUnknownFieldIsNoFault(t *testing.T) {
	change := editedDeployment(t, "limits:", "limit:")[0]
	if want := []string{"spec.template.spec.containers[0].resources.limit"}; len(change.Faults) > 0 || !slices.Equal(change.Unknown, want) {
		t.Errorf("got faults %v and unknown fields %v", change.Faults, change.Unknown)
	}
}

func TestAnObjectThatGoesNamesThePodsThatNeedIt(t *testing.T) {
	const secrets = "---\n{apiVersion: v1, kind: SecretList, items: [{apiVersion: v1, kind: Secret, metadata: {name: a}}, {apiVersion: v1, kind: Secret, metadata: {name: b}}]}"
	user := strings.Replace(deployment, "ports:", "envFrom: [{secretRef: {name: a}}, {secretRef: {name: b, optional: true}}]\n          ports:", 1)
	changes := Compare(parsed(t, user+secrets), parsed(t, user), nil)
	if len(changes) != 2 || len(changes[0].NeededBy) != 1 || len(changes[1].NeededBy) != 0 {
		t.Errorf("got %+v", changes)
	}
}

func TestAKindIsLackingOnlyIfTheClusterSaysSo(t *testing.T) {
	apis := APIs{"apps/v1": {"Deployment": {Namespaced: true}}, "down.example/v1": {}}
	for apiVersion, want := range map[string]bool{"apps/v1": false, "apps/v1beta1": true, "down.example/v1": false} {
		if object := apis.Place(apiVersion, "Deployment", "shop", "web"); apis.Lacks(object) != want || APIs(nil).Lacks(object) {
			t.Errorf("%s: want %v", apiVersion, want)
		}
	}
}
