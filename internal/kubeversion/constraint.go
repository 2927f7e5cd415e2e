// Package kubeversion says what goes with a version of Kubernetes: which charts, and which APIs.
package kubeversion

import (
	"regexp"

	"github.com/Masterminds/semver/v3"
)

var numbers = regexp.MustCompile(`^v?(\d+\.\d+)(\.\d+)?`)

// Excludes is true if a chart's constraint, such as "< 1.31.0-0", rules out a cluster's version.
// The distribution's suffix does not count. A version with no patch number is ruled out only if its
// first and its last patch both are. A constraint or a version that cannot be read rules out nothing.
func Excludes(constraint, version string) bool {
	allowed, err := semver.NewConstraint(constraint)
	found := numbers.FindStringSubmatch(version)
	if err != nil || found == nil {
		return false
	}
	patches := []string{found[2]}
	if found[2] == "" {
		patches = []string{".0", ".999"}
	}
	for _, patch := range patches {
		if candidate, err := semver.NewVersion(found[1] + patch); err != nil || allowed.Check(candidate) {
			return false
		}
	}
	return true
}
