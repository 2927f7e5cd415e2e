package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const leadApproves = "approvers: [lead]\n"

// offeredWaiver is the one for the cluster that the stack in dir destroys, with a reason.
func (j *job) offeredWaiver(dir string) string {
	_, got := j.write("empty.yaml", "").check("--config", "empty.yaml", dir)
	return strings.Replace(got.Findings[0].Waiver, offeredReason, "Retired", 1)
}

func (j *job) move(from, to string) {
	j.write(filepath.Join(filepath.Dir(to), ".keep"), "").git("mv", from, to)
}

func (j *job) link(name, target string) {
	_ = os.RemoveAll(filepath.Join(j.dir, name))
	if err := os.Symlink(target, filepath.Join(j.dir, name)); err != nil {
		j.t.Fatal(err)
	}
}

func (j *job) approvedBy(logins ...string) *job {
	j.github.reviews = nil
	for _, login := range logins {
		j.github.reviews = append(j.github.reviews, review{user{login}, "APPROVED", ""})
	}
	return j
}

func TestNoLayoutDropsTheApprovers(t *testing.T) {
	const own, nested = "envs/prod/.cattleguard.yaml", "severities: {name-taken: note}\n"
	moveTo := func(dir string) func(*job) { return func(j *job) { j.move("envs/prod", dir) } }
	for name, c := range map[string]struct {
		base   with
		change func(*job)
		// The waiver for stack goes into file. Both are envs/prod's by default.
		stack, file string
		// needs are the approvals that it takes, all of them.
		needs, says string
	}{
		"a nested file without approvers": {base: with{".cattleguard.yaml": leadApproves, own: nested}, needs: "lead"},
		"a nested file with its own":      {base: with{".cattleguard.yaml": "approvers: [boss]", own: leadApproves}, needs: "lead"},
		"the nearest file above that has any": {
			base: with{".cattleguard.yaml": "approvers: [boss]", "envs/.cattleguard.yml": leadApproves, own: nested}, needs: "lead",
		},
		"a file above with rules of other jobs": {base: with{".cattleguard.yaml": leadApproves + "severities: {ours: off}", own: nested}, needs: "lead"},
		"a new nested file":                     {base: with{".cattleguard.yaml": leadApproves}, needs: "lead"},
		"a deleted nested file": {
			base: with{own: leadApproves}, change: func(j *job) { j.git("rm", own) }, file: ".cattleguard.yaml", needs: "lead",
		},
		"a new .yaml beside the .yml":    {base: with{"envs/prod/.cattleguard.yml": leadApproves}, needs: "lead"},
		"a stored .yaml beside the .yml": {base: with{"envs/prod/.cattleguard.yml": leadApproves, own: nested}, needs: "lead"},
		"a renamed folder": {
			base: with{own: leadApproves}, change: moveTo("envs/live"), stack: "envs/live", needs: "lead", says: "moves code out of envs/prod",
		},
		"a move from under the file": {base: with{"envs/.cattleguard.yaml": leadApproves}, change: moveTo("sites/prod"), stack: "sites/prod", needs: "lead"},
		"a move to other approvers": {
			base:   with{own: leadApproves, "labs/.cattleguard.yaml": "approvers: [friend]"},
			change: moveTo("labs/prod"), stack: "labs/prod", needs: "friend lead",
		},
		"an edited move over another stack": {
			base: with{own: leadApproves, "lab/main.tf": "# Lab"}, stack: "lab", needs: "lead",
			change: func(j *job) {
				j.stack("lab", "cluster-removed").write("lab/main.tf", j.read("lab/main.tf")+"\n").git("rm", "envs/prod/main.tf")
			},
		},
		"two stacks swapped": {
			base: with{own: leadApproves, "lab/main.tf": "# Lab"}, stack: "lab", needs: "lead",
			change: func(j *job) { j.stack("lab", "cluster-removed").write("envs/prod/main.tf", "# Lab") },
		},
		"a copy in a new folder": {
			base: with{own: leadApproves}, change: func(j *job) { j.stack("copy", "cluster-removed") }, stack: "copy", needs: "lead", says: "copy is new",
		},
		"a link to a milder file": {
			base: with{own: leadApproves, "labs/.cattleguard.yaml": ""}, change: func(j *job) { j.link(own, "../../labs/.cattleguard.yaml") }, needs: "lead",
		},
		"a link to a new file": {base: with{own: leadApproves}, change: func(j *job) { j.link(own, "mine.yaml") }, needs: "lead"},

		"a move with no approvers anywhere": {change: moveTo("envs/live"), stack: "envs/live"},
		"another stack's approvers": {
			base: with{"other/.cattleguard.yaml": leadApproves, "other/main.tf": "# One", "other/old.tf": "# Old"},
			change: func(j *job) {
				j.write("envs/prod/more.tf", "# More").write("other/main.tf", "# Two").git("rm", "other/old.tf")
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newJob(t)
			j.stack("envs/prod", "cluster-removed")
			for file, content := range c.base {
				j.write(file, content)
			}
			if j.base = j.commit(); c.change != nil {
				c.change(j)
			}
			stack, needs := cmp.Or(c.stack, "envs/prod"), strings.Fields(c.needs)
			j.write(cmp.Or(c.file, stack+"/.cattleguard.yaml"), j.offeredWaiver(stack))
			j.push()
			for i, lacking := range needs {
				j.approvedBy(slices.Delete(slices.Clone(needs), i, i+1)...).action(with{"plans": stack}).exits(1).says("needs the approval of "+lacking, c.says)
			}
			j.approvedBy(needs...).action(with{"plans": stack}).exits(0).says(strings.Join(needs, " and "))
		})
	}
}

func TestANamedFileKeepsTheApprovers(t *testing.T) {
	j := newJob(t)
	j.base = j.stack("envs/prod", "cluster-removed").write(".cattleguard.yaml", leadApproves).write("envs/prod/rules.yaml", "approvers: [owner]").commit()
	j.write("mine.yaml", j.offeredWaiver("envs/prod"))
	j.push().action(with{"config": "mine.yaml"}).exits(1).says("needs the approval of lead")

	j.move("envs/prod", "envs/live")
	j.write("envs/live/rules.yaml", j.offeredWaiver("envs/live"))
	j.push().approvedBy("lead").action(with{"config": "envs/live/rules.yaml"}).exits(1).says("needs the approval of owner")
}

func TestAMoveInAShallowCheckoutKeepsTheApprovers(t *testing.T) {
	eachBase(t, with{"envs/prod/main.tf": "", "envs/prod/.cattleguard.yaml": leadApproves, "lab/.cattleguard.yaml": "approvers: [friend]"}, func(_ *testing.T, j *job) {
		j.git("rm", "-r", "envs/prod")
		j.stack("lab/prod", "cluster-removed").write("lab/prod/.cattleguard.yaml", j.offeredWaiver("lab/prod"))
		j.push().approvedBy("friend").action(with{"plans": "lab/prod"}).exits(1).says("needs the approval of lead")
	})
}

func TestUnreadableApproversWithholdOnlyAnAddedWaiver(t *testing.T) {
	j := newJob(t)
	j.base = j.stack("envs/prod", "cluster-removed").write(".cattleguard.yaml", "approvers: [").write("envs/prod/.cattleguard.yaml", "").commit()
	j.write("envs/prod/.cattleguard.yaml", j.offeredWaiver("envs/prod"))
	j.push().action(nil).exits(1).says("cannot tell who must approve it: .cattleguard.yaml: on the base commit: line 1: not valid YAML")
	j.base = j.github.head
	j.push().action(nil).exits(0)
}

func TestLinksLeadWhereTheBaseCommitHasThem(t *testing.T) {
	stored := with{"strict/config.yaml": "", "strict/team.rego": denyAll, "mild/config.yaml": wideWaiver, "mild/team.rego": denyNone}
	eachBase(t, stored, func(_ *testing.T, j *job) {
		j.stack("envs/prod", "cluster-removed")
		for target, exit := range map[string]int{"strict": 1, "mild": 0} {
			if j.link("ci", target); j.github.baseFiles == nil {
				j.base = j.commit()
			} else {
				j.github.baseFiles["ci"], j.github.baseLinks = target, []string{"ci"}
			}
			for _, proposed := range []string{"strict", "mild"} {
				j.link("ci", proposed)
				j.push().action(with{"config": "ci/config.yaml"}).exits(exit)
				j.action(with{"config": "mild/config.yaml", "policies": "ci"}).exits(exit)
			}
		}
	})
}

func TestALinkThatAStepMadeIsFollowed(t *testing.T) {
	j := newJob(t)
	j.stack("envs/prod", "cluster-removed")
	other := newRepository(t).write("shared.yaml", wideWaiver)
	other.commit()
	j.push().link(".cattleguard.yaml", filepath.Join(other.dir, "shared.yaml"))
	j.action(nil).exits(0).says("1 waived")
	j.push().action(nil).exits(1).says("once merged")
}
