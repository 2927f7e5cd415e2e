package outcome

import (
	"reflect"
	"strings"
	"testing"
)

func worldOf(t *testing.T, uid, object string) World {
	t.Helper()
	fields, err := FieldsOf([]byte(object))
	if err != nil {
		t.Fatal(err)
	}
	return World{Objects: map[string]Object{"/path": {Name: "it", UID: uid, Fields: fields}}}
}

func TestFieldsAreComparedByName(t *testing.T) {
	before := worldOf(t, "1", `{"metadata": {"resourceVersion": "1", "labels": {"team": "a", "env": "prod", "objectset.rio.cattle.io/hash": "x"}},
		"spec": {"paused": true, "pools": [{"name": "a", "size": 1}, {"name": "b", "size": 2}, {"name": "c", "size": 3}], "args": ["x", "y"]}, "status": {"ready": true}}`)
	after := worldOf(t, "1", `{"metadata": {"resourceVersion": "2", "labels": {"team": "a"}},
		"spec": {"paused": false, "pools": [{"name": "c", "size": 4}, {"name": "a", "size": 1}], "args": ["y"]}}`)
	got := Between(before, after)
	if want := []string{"metadata.labels.env", "spec.args.x", "spec.paused", "spec.pools.b"}; !reflect.DeepEqual(got.Erased["it"], want) {
		t.Errorf("erased %q, want %q", got.Erased["it"], want)
	}
	if want := map[string]string{"spec.pools.c.size": "4"}; !reflect.DeepEqual(got.Set["it"], want) {
		t.Errorf("set %q, want %q", got.Set["it"], want)
	}
}

func TestAReplacedObjectIsGoneAndCreated(t *testing.T) {
	got := Between(worldOf(t, "1", `{"a": 1}`), worldOf(t, "2", `{}`))
	if len(got.Gone) != 1 || len(got.Created) != 1 || len(got.Erased) != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestASecretShowsOnlyThatItChanged(t *testing.T) {
	got := Between(worldOf(t, "1", `{"kind": "Secret", "data": {"key": "b2xk"}}`), worldOf(t, "1", `{"kind": "Secret", "data": {"key": "bmV3"}}`))
	if value := got.Set["it"]["data.key"]; !strings.HasPrefix(value, "CANARY") {
		t.Errorf("the secret is %q", value)
	}
}

func TestEachMachineIsCountedOnce(t *testing.T) {
	before := World{Pools: map[string]Pool{"c/same": {3, "t1"}, "c/dropped": {2, "t1"}, "c/grown": {4, "t1"}}}
	after := World{Pools: map[string]Pool{"c/same": {3, "t1"}, "c/new": {1, "t1"}, "c/grown": {6, "t2"}}}
	if got, want := Between(before, after).Machines(), (Machines{Added: 3, Removed: 2, Rebuilt: 4}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
