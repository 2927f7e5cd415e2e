package attribute

import (
	"maps"
	"slices"
	"testing"
)

func TestLoadingForOneTypeGivesAllItsRows(t *testing.T) {
	all, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	for resourceType := range all.rows {
		some, err := LoadFor([]string{resourceType})
		for _, name := range []string{resourceType, "*"} {
			if err != nil || !slices.Equal(slices.Sorted(maps.Keys(some.rows[name])), slices.Sorted(maps.Keys(all.rows[name]))) {
				t.Errorf("loading for %s loses rows of %s: %v", resourceType, name, err)
			}
		}
	}
}
