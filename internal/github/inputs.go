package github

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/sethvargo/go-githubactions"

	"github.com/cattleguard/cattleguard/internal/check"
	"github.com/cattleguard/cattleguard/internal/gate"
)

// inputs are those of action.yml.
type inputs struct {
	plans, policies, reports               []string
	expectedStacks                         []string
	source, config, snapshot, reportDir    string
	baseline                               string
	expectedReports                        int
	offline, forksOffline, comment         bool
	gate                                   gate.Gate
	snapshotMaxAge, timeout, policyTimeout time.Duration
	// connection holds the Rancher inputs under the names of the provider's variables.
	connection              map[string]string
	commentKey, githubToken string
}

// readInputs returns what it could read even with an error, so that the error can be published.
func readInputs(runner *githubactions.Action) (inputs, error) {
	r, defaults := &inputReader{get: runner.GetInput}, check.Defaults(nil, nil)
	in := inputs{
		plans: r.lines("plans"), policies: r.lines("policies"), reports: r.lines("reports"), expectedStacks: r.lines("expected-stacks"),
		source: r.get("source"), config: r.get("config"), snapshot: r.get("snapshot"), reportDir: r.get("report-dir"),
		expectedReports: r.count("expected-reports"), baseline: r.get("baseline"),
		offline:      r.choice("offline", "true", "false") == "true",
		forksOffline: r.choice("forks", "fail", "offline") == "offline",
		comment:      r.choice("comment", "true", "false") != "false",
		gate: gate.Gate{
			FailOn: r.choice("fail-on", gate.FailOnValues...), Unverified: r.choice("unverified", gate.UnverifiedValues...),
			Strict: r.choice("strict", "true", "false") == "true",
		},
		snapshotMaxAge: r.duration("snapshot-max-age", defaults.SnapshotMaxAge),
		timeout:        r.duration("timeout", defaults.Timeouts.Total),
		policyTimeout:  r.duration("policy-timeout", defaults.PolicyTimeout),
		connection: map[string]string{
			"RANCHER_URL": r.get("rancher-url"), "RANCHER_TOKEN_KEY": r.get("rancher-token"), "RANCHER_CA_CERTS": r.get("rancher-ca-certs"),
		},
		commentKey: r.get("comment-key"), githubToken: r.get("github-token"),
	}
	if (len(in.plans) == 0) == (len(in.reports) == 0) {
		r.errs = append(r.errs, errors.New("give either `plans` to check or `reports` to merge, one on each line"))
	}
	if slices.ContainsFunc(in.expectedStacks, func(glob string) bool { return !doublestar.ValidatePattern(glob) }) {
		r.refuse("expected-stacks", "a glob on each line")
	}
	if len(in.expectedStacks) > 0 && len(in.reports) > 0 {
		r.errs = append(r.errs, errors.New("`expected-stacks` belongs on the steps that check `plans`"))
	}
	return in, errors.Join(r.errs...)
}

type inputReader struct {
	get  func(name string) string
	errs []error
}

func (r *inputReader) refuse(name, wanted string) {
	r.errs = append(r.errs, fmt.Errorf("the input %s must be %s, not %.40q", name, wanted, r.get(name)))
}

func (r *inputReader) lines(name string) (lines []string) {
	for line := range strings.Lines(r.get(name)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *inputReader) choice(name string, values ...string) string {
	value := strings.ToLower(r.get(name))
	if value != "" && !slices.Contains(values, value) {
		r.refuse(name, strings.Join(values, " or "))
	}
	return value
}

func (r *inputReader) count(name string) int {
	count, err := strconv.Atoi(r.get(name))
	if r.get(name) != "" && (err != nil || count < 0) {
		r.refuse(name, "a whole number")
	}
	return count
}

func (r *inputReader) duration(name string, fallback time.Duration) time.Duration {
	if r.get(name) == "" {
		return fallback
	}
	duration, err := time.ParseDuration(r.get(name))
	if err != nil || duration < 0 {
		r.refuse(name, "a duration such as 90s or 12h")
	}
	return duration
}
