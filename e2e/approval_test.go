package e2e

import (
	"net/http"
	"strings"
	"testing"
)

const offeredReason = "Say here why this is intended"

// waivingJob has a pull request that destroys a cluster, and adds the offered waiver to the base's configuration.
func waivingJob(t *testing.T, base, reason string) *job {
	j := newJob(t)
	j.base = j.write(".cattleguard.yaml", base).commit()
	_, got := j.stack("envs/prod", "cluster-removed").check("envs/prod")
	j.write(".cattleguard.yaml", base+strings.Replace(got.Findings[0].Waiver, offeredReason, reason, 1))
	return j.push()
}

func TestAnAddedWaiverNeedsAnApproversWord(t *testing.T) {
	const head, needed = "", "needs the approval of Lead or author or acme/platform"
	approved := func(login string) review { return review{user{login}, "APPROVED", head} }
	chatter := make([]review, 150)
	for i := range chatter {
		chatter[i] = review{user{"lead"}, "COMMENTED", head}
	}
	for name, c := range map[string]struct {
		reviews []review
		exit    int
		says    string
	}{
		"no review":             {nil, 1, needed},
		"a listed user":         {[]review{approved("lead")}, 0, "approved by lead"},
		"a team's member":       {[]review{approved("stranger"), approved("member")}, 0, "approved by member"},
		"someone else":          {[]review{approved("stranger")}, 1, needed},
		"the author":            {[]review{approved("author")}, 1, needed},
		"an earlier commit":     {[]review{{user{"lead"}, "APPROVED", "0123abc"}}, 1, "lead approved another commit"},
		"a later comment":       {append([]review{approved("lead")}, chatter...), 0, "approved by lead"},
		"dismissed":             {[]review{approved("lead"), {user{"lead"}, "DISMISSED", head}}, 1, needed},
		"withdrawn, on page 2":  {append(append([]review{approved("lead")}, chatter...), review{user{"lead"}, "CHANGES_REQUESTED", head}), 1, needed},
		"given after a refusal": {[]review{{user{"lead"}, "CHANGES_REQUESTED", head}, approved("lead")}, 0, "approved by lead"},
	} {
		t.Run(name, func(t *testing.T) {
			j := waivingJob(t, "approvers: [Lead, author, '@acme/platform']\n", "Retired")
			j.github.reviews, j.github.team = c.reviews, []user{{"member"}, {"author"}}
			j.env["GITHUB_EVENT_NAME"] = "pull_request_review"
			j.action(nil).exits(c.exit).says(c.says)
			contains(t, j.comment(), c.says)
			lacks(t, j.comment(), "Intended? Add this", "unused")
		})
	}
}

func TestAPullRequestCannotChooseItsApprovers(t *testing.T) {
	j := waivingJob(t, "approvers: [lead]\n", "Retired")
	j.github.reviews = []review{{user{"friend"}, "APPROVED", ""}}
	proposed := j.read(".cattleguard.yaml")
	for _, approvers := range []string{"approvers: [friend]", ""} {
		j.write("envs/prod/.cattleguard.yaml", strings.Replace(proposed, "approvers: [lead]", approvers, 1))
		j.push().action(nil).exits(1).says("needs the approval of lead", "once merged")
	}
}

func TestWhatCannotBeReadIsNoApproval(t *testing.T) {
	for name, c := range map[string]struct {
		path   string
		status int
		says   string
	}{
		"reviews refused": {"/reviews", 403, "the reviews cannot be read: GitHub answered 403 Resource not accessible by integration; the job needs the permission `pull-requests: read`"},
		"reviews down":    {"/reviews", 500, "the reviews cannot be read: GitHub answered 500"},
		"a hidden team":   {"/members", 404, "may read the organization's members"},
		"teams down":      {"/members", 500, "the team acme/platform cannot be read: GitHub answered 500"},
	} {
		t.Run(name, func(t *testing.T) {
			j := waivingJob(t, "approvers: [acme/platform]\n", "Retired")
			j.github.reviews, j.github.team = []review{{user{"member"}, "APPROVED", ""}}, []user{{"member"}}
			j.github.refuse = func(w http.ResponseWriter, r *http.Request) bool {
				if strings.HasSuffix(r.URL.Path, c.path) {
					reply(w, c.status, object{"message": "Resource not accessible by integration"})
				}
				return strings.HasSuffix(r.URL.Path, c.path)
			}
			j.action(nil).exits(1).says(c.says)
		})
	}
}

func TestTheMergeQueueGoesByItsPullRequestsApproval(t *testing.T) {
	j := waivingJob(t, "approvers: [lead]\n", "Retired")
	j.env["GITHUB_EVENT_NAME"], j.env["GITHUB_SHA"] = "merge_group", j.commit()
	j.event = object{"merge_group": object{"base_sha": j.base, "head_ref": "refs/heads/gh-readonly-queue/main/pr-7-" + j.base}}
	j.action(nil).exits(1).says("needs the approval of lead")
	j.github.reviews = []review{{user{"lead"}, "APPROVED", ""}}
	j.action(nil).exits(0).says("approved by lead")
}

func TestThePlaceholderIsNoReason(t *testing.T) {
	j := waivingJob(t, "", offeredReason)
	j.action(nil).exits(1).says("::warning file=.cattleguard.yaml,line=2,", "still the placeholder")
	contains(t, j.comment(), "### ✋ Waivers that do not count yet")

	j.base = j.github.head
	j.push().action(nil).exits(0).says("::notice file=.cattleguard.yaml,line=2,", "still has the placeholder")
	j.run("check", "envs/prod").exits(0).says("still has the placeholder")
}
