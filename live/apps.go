//go:build live

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// plannedApp is a rancher2_app_v2 that a plan creates or updates.
type plannedApp struct {
	Address, Type, Name string
	Index               json.RawMessage
	Provider            string `json:"provider_name"`
	Change              struct {
		Actions []string
		After   map[string]json.RawMessage
	}
}

// text gives a string attribute as planned. One that is null or unknown is empty.
func (a plannedApp) text(attribute string) (value string) {
	_ = json.Unmarshal(a.Change.After[attribute], &value)
	return value
}

func plannedApps(plan []byte) (apps []plannedApp, err error) {
	var decoded struct {
		Changes []plannedApp `json:"resource_changes"`
	}
	err = json.Unmarshal(plan, &decoded)
	for _, app := range decoded.Changes {
		switch actions := app.Change.Actions; {
		case app.Type != "rancher2_app_v2" || slices.Contains(actions, "delete"):
			return nil, fmt.Errorf("%s: Helm only stands in to install and upgrade apps", app.Address)
		case !slices.Contains(actions, "no-op"):
			apps = append(apps, app)
		}
	}
	return apps, err
}

// installApps takes the place of the first apply: Helm installs the planned apps, and they are put in the state.
func (r *run) installApps(ctx context.Context) error {
	plan, err := r.plan(ctx, nil)
	if err != nil {
		return err
	}
	releases, err := r.runHelm(ctx, plan)
	if err != nil {
		return err
	}
	for address, release := range releases {
		if release.Refused != "" {
			return fmt.Errorf("%s of before.tf was refused: %s", address, release.Refused)
		}
	}
	for _, condition := range []string{"create", "'jsonpath={.status.summary.state}=deployed'"} {
		if _, err := r.Shell(ctx, kubectl("wait --for "+condition+r.installedApps())); err != nil {
			return err
		}
	}
	return r.adopt(ctx, plan)
}

// installedApps gives kubectl the names of Rancher's objects for the releases so far.
func (r *run) installedApps() (arguments string) {
	for _, release := range r.releases {
		arguments += " apps.catalog.cattle.io/" + release
	}
	return arguments
}

// adopt writes the state that applying the plan would have left. An import would leave out the values and the repository.
func (r *run) adopt(ctx context.Context, plan []byte) error {
	apps, err := plannedApps(plan)
	if err != nil {
		return err
	}
	saved := state{Version: 4}
	for _, app := range apps {
		app.Change.After["id"] = fmt.Appendf(nil, `"%s.%s/%s"`, r.lab.Cluster, app.text("namespace"), app.text("name"))
		attributes, err := json.Marshal(app.Change.After)
		if err != nil {
			return err
		}
		saved.Resources = append(saved.Resources, stateResource{
			Mode: "managed", Type: app.Type, Name: app.Name, Provider: fmt.Sprintf("provider[%q]", app.Provider),
			Instances: []stateInstance{{IndexKey: app.Index, Attributes: attributes}},
		})
	}
	encoded, err := json.Marshal(saved)
	if err := errors.Join(err, r.Write(stateFile, string(encoded))); err != nil {
		return err
	}
	_, err = r.Terraform(ctx, "apply", "-refresh-only", "-auto-approve")
	return err
}

// upgradeAndObserve takes the place of the second apply.
func (r *run) upgradeAndObserve(ctx context.Context) (seen outcome.Outcome, err error) {
	if seen.Releases, err = r.runHelm(ctx, r.recording.Applied.Plan); err == nil {
		seen.Observed, err = r.printedBy(ctx, "observe.sh")
	}
	return seen, err
}
