// Package workload works out facts about what runs in a cluster: which Pod Security checks a pod fails, and where it can run.
package workload

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/pod-security-admission/policy"
)

// NoEnd is the Until of a violation that the newest standard still has.
const NoEnd = 999

// Violation is a Pod Security check that a pod fails under the standards of Kubernetes 1.From to 1.Until.
type Violation struct {
	// Level is the lowest that has the check: "baseline" or "restricted".
	Level string `json:"level"`
	Check string `json:"check"`
	From  int    `json:"from"`
	Until int    `json:"until"`
}

var checks = policy.DefaultChecks()

// Violations judges a pod by every version of the standard, so that the verdict serves whichever one a setting pins.
func Violations(meta *metav1.ObjectMeta, spec *corev1.PodSpec) []Violation {
	var found []Violation
	for _, check := range checks {
		failing := false
		for _, revision := range check.Versions {
			minor, fails := revision.MinimumVersion.Minor(), !revision.CheckPod(meta, spec).Allowed
			switch {
			case fails && !failing:
				found = append(found, Violation{Level: string(check.Level), Check: string(check.ID), From: minor, Until: NoEnd})
			case !fails && failing:
				found[len(found)-1].Until = minor - 1
			}
			failing = fails
		}
	}
	return found
}
