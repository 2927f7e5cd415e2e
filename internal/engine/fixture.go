package engine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/cattleguard/cattleguard/internal/helm"
	"github.com/cattleguard/cattleguard/internal/plan"
	"github.com/cattleguard/cattleguard/internal/rancher"
	"github.com/cattleguard/cattleguard/internal/rule"
	"github.com/cattleguard/cattleguard/internal/secret"
)

// Fixture is the input of a Rego test, read back so that it can go through the triggers as a real plan does.
type Fixture struct {
	Plans   []*plan.Plan `json:"plans"`
	Plan    *plan.Plan   `json:"plan"`
	Changes map[string][]struct {
		*plan.Change
		Plan     int                                         `json:"plan"`
		Releases []helm.Release                              `json:"releases"`
		Stack    string                                      `json:"stack"`
		Outlines struct{ Before, After map[string][]object } `json:"outlines"`
	} `json:"changes"`
	// Infrastructure has an entry for each plan, or none.
	Infrastructure []plan.Infrastructure   `json:"infrastructure"`
	Server         Server                  `json:"server"`
	Live           map[string]rancher.List `json:"live"`
}

// world works out each change's differences afresh, from its values.
func (f Fixture) world() *World {
	plans := f.Plans
	if len(plans) <= 1 {
		plans = []*plan.Plan{cmp.Or(f.Plan, &plan.Plan{})}
	}
	w := &World{Server: f.Server, Live: map[string]rancher.List{}, Releases: Releases{}}
	for i, p := range plans {
		copied := *p
		if i < len(f.Infrastructure) {
			copied.Infrastructure = f.Infrastructure[i]
		}
		w.Plans, w.Stacks = append(w.Plans, &copied), append(w.Stacks, "test")
	}
	for _, resourceType := range slices.Sorted(maps.Keys(f.Changes)) {
		for _, given := range f.Changes[resourceType] {
			change, index := *cmp.Or(given.Change, &plan.Change{}), min(max(given.Plan, 0), len(plans)-1)
			change.Type, change.Before, change.After = resourceType, unlessEmpty(change.Before), unlessEmpty(change.After)
			change.Config = unlessEmpty(change.Config)
			change.Outlines = plan.Outlines{Before: byPosition(given.Outlines.Before), After: byPosition(given.Outlines.After)}
			change.Compare()
			w.Releases[rule.RefOf(index, &change)] = given.Releases
			w.Plans[index].Changes, w.Stacks[index] = append(w.Plans[index].Changes, &change), cmp.Or(given.Stack, "test")
		}
	}
	return w
}

func byPosition(outlines map[string][]object) plan.Documents {
	documents := plan.Documents{}
	for path, list := range outlines {
		if len(list) > 0 {
			documents[path] = maps.Collect(slices.All(list))
		}
	}
	return documents
}

func unlessEmpty(values object) object {
	if len(values) == 0 {
		return nil
	}
	return values
}

// Try evaluates one rule on a fixture, with only the lookups that its triggers ask for. A lookup that
// the fixture lacks is empty. One in broken, by key or by name, takes that status and loses its objects.
func (e *Engine) Try(ctx context.Context, r *rule.Rule, f Fixture, broken map[string]rancher.Status) Result {
	world := f.world()
	tasks := rule.Reach(rule.Tasks([]*rule.Rule{r}, world.Plans, nil), f.Live)
	for _, request := range rule.Requests(tasks...) {
		list, given := f.Live[request.Key()]
		switch status := cmp.Or(broken[request.Key()], broken[request.Name]); {
		case status != "":
			list = rancher.List{Status: status, Reason: "broken"}
		case f.Server.Mode == rancher.ModeOffline:
			list = rancher.NoServer{}.Read(ctx, []rancher.Request{request}).Lists[request.Key()]
		case !given:
			list = rancher.List{Status: rancher.OK}
		}
		world.Live[request.Key()] = list
	}
	var all Result
	for _, result := range e.Evaluate(ctx, tasks, world, secret.NewVault(), time.Now()) {
		all.Task, all.Account, all.Err = result.Task, result.Account, cmp.Or(all.Err, result.Err)
		all.Findings, all.Gaps = append(all.Findings, result.Findings...), append(all.Gaps, result.Gaps...)
	}
	return all
}
