package kubeversion

import "testing"

func TestExcludes(t *testing.T) {
	for _, c := range []struct {
		constraint, version string
		want                bool
	}{
		{">= 1.28.0-0 < 1.33.0-0", "v1.33.1+rke2r1", true},
		{">= 1.28.0-0 < 1.33.0-0", "v1.32.9+rke2r1", false},
		{"<= 1.32", "v1.32.9+k3s1", false},
		{"~1.31 || ~1.33", "v1.32.0", true},
		{">= 1.25.0", "v1.28.5-rancher1-1", false},
		{">= 1.25.0", "1.31.4-gke.1256000", false},
		{"< 1.31.0-0", "1.31", true},
		{">= 1.31.2", "1.31", false},
		{"", "v1.33.1", false},
		{"soon", "v1.33.1", false},
		{"< 1.31.0", "(unknown)", false},
	} {
		if got := Excludes(c.constraint, c.version); got != c.want {
			t.Errorf("Excludes(%q, %q) = %v", c.constraint, c.version, got)
		}
	}
}

func TestRemovedIn(t *testing.T) {
	for served, want := range map[api]int{
		{"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema"}: 32,
		{"batch/v1beta1", "CronJob"}:                           25,
		{"policy/v1beta1", "PodSecurityPolicy"}:                25,
		{"batch/v1", "CronJob"}:                                0,
		{"longhorn.io/v1beta1", "Volume"}:                      0,
		{"a/b/c", ""}:                                          0,
	} {
		if got, isRemoved := RemovedIn(served.version, served.kind); got != want || isRemoved != (want > 0) {
			t.Errorf("%v is removed in 1.%d (%v), want 1.%d", served, got, isRemoved, want)
		}
	}
}
