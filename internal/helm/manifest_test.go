package helm

import (
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
)

func TestAManifestThatWaitsForAnotherResourceIsNotTakenForEmpty(t *testing.T) {
	change := &plan.Change{Action: plan.Update, HelmTexts: map[string]plan.HelmText{plan.ManifestPath: {Before: "{apiVersion: v1, kind: Namespace}"}}}
	if len(manifestDrafts(change)) != 1 {
		t.Error("a manifest that is removed is not compared")
	}
	change.Sources = map[string][]string{plan.ManifestPath: {"random_password.database"}}
	if len(manifestDrafts(change)) != 0 {
		t.Error("a manifest that is not known yet is compared")
	}
}
