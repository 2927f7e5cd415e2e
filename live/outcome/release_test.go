package outcome

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func TestEachActionOfHelmIsToldApart(t *testing.T) {
	deployment := func(name string, replicas int, image string) string {
		const form = `{"kind": "Deployment", "metadata": {"namespace": "shop", "name": %q}, "spec": {"replicas": %d, "template": {"image": %q}}}`
		return fmt.Sprintf(form, name, replicas, image)
	}
	reading := func(items ...string) Objects {
		objects := Objects{}
		if err := objects.Add([]byte(`{"kind": "List", "items": [` + strings.Join(items, ",") + `]}`)); err != nil {
			t.Fatal(err)
		}
		return objects
	}
	before := reading(deployment("same", 1, "a"), deployment("scaled", 1, "a"), deployment("rolled", 1, "a"),
		`{"kind": "Namespace", "metadata": {"name": "old"}}`)
	after := reading(deployment("same", 1, "a"), deployment("scaled", 2, "a"), deployment("rolled", 1, "b"), deployment("new", 1, "a"),
		`{"kind": "Namespace", "metadata": {"name": "old", "deletionTimestamp": "2026-01-01T00:00:00Z"}}`)
	want := map[string]string{"Deployment shop/scaled": Update, "Deployment shop/rolled": Restart, "Deployment shop/new": Create, "Namespace old": Delete}
	if got := after.ActionsSince(before); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
