//go:build live

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// Rancher runs Helm in a pod, which needs machines. Here the suite runs the same command itself, in the run's namespace.

func helm(arguments string) string {
	return `helm --kube-context cluster --namespace "$NAME" ` + arguments
}

func kubectl(arguments string) string {
	return `kubectl --context cluster --namespace "$NAME" ` + arguments
}

// helmRun is one `helm upgrade --install`.
type helmRun struct{ release, chart, version, values string }

// runHelm installs or upgrades each app of a plan, and gives what that did by the app's address.
func (r *run) runHelm(ctx context.Context, plan []byte) (map[string]outcome.Release, error) {
	apps, err := plannedApps(plan)
	if err != nil {
		return nil, err
	}
	if err := r.writeGlobalValues(ctx); err != nil {
		return nil, err
	}
	releases := map[string]outcome.Release{}
	for _, app := range apps {
		if releases[app.Address], err = r.upgrade(ctx, app); err != nil {
			return nil, err
		}
	}
	return releases, nil
}

// writeGlobalValues saves the values that the provider adds to those of every app.
func (r *run) writeGlobalValues(ctx context.Context) error {
	name, nameErr := r.Shell(ctx, `kubectl get clusters.management.cattle.io "$CLUSTER" --output 'jsonpath={.spec.displayName}'`)
	registry, registryErr := r.Shell(ctx, `kubectl get settings.management.cattle.io system-default-registry --output 'jsonpath={.value}'`)
	const form = "global: {systemDefaultRegistry: %[1]q, cattle: {systemDefaultRegistry: %[1]q, clusterId: %[2]q, clusterName: %[3]q}}"
	return errors.Join(nameErr, registryErr, r.Write("global.yaml", fmt.Sprintf(form, registry, r.lab.Cluster, name)))
}

// helmRuns gives the app's own run, after that of a chart that it asks to have installed first.
func (r *run) helmRuns(app plannedApp) ([]helmRun, error) {
	own := helmRun{app.text("name"), app.text("chart_name"), app.text("chart_version"), app.text("values")}
	text, err := os.ReadFile(r.Path("charts/" + own.chart + "-" + own.version + "/Chart.yaml"))
	var chart struct{ Annotations map[string]string }
	err = errors.Join(err, yaml.Unmarshal(text, &chart))
	if first, found := strings.CutSuffix(chart.Annotations["catalog.cattle.io/auto-install"], "=match"); found {
		return []helmRun{{release: first, chart: first, version: own.version}, own}, err
	}
	return []helmRun{own}, err
}

func (r *run) upgrade(ctx context.Context, app plannedApp) (release outcome.Release, err error) {
	runs, err := r.helmRuns(app)
	if err != nil {
		return release, err
	}
	before, after := outcome.Objects{}, outcome.Objects{}
	for _, one := range runs {
		var manifest []byte
		if slices.Contains(r.releases, one.release) {
			if manifest, err = r.readObjects(ctx, one.release, nil, before); err != nil {
				return release, err
			}
		} else {
			r.releases = append(r.releases, one.release)
		}
		if release.Refused, err = r.refusalOf(ctx, one); release.Refused != "" || err != nil {
			return release, err
		}
		if _, err := r.readObjects(ctx, one.release, manifest, after); err != nil {
			return release, err
		}
	}
	return outcome.Release{Objects: after.ActionsSince(before)}, nil
}

// refusalOf makes a run, and gives the error that Helm printed, if it did.
func (r *run) refusalOf(ctx context.Context, one helmRun) (string, error) {
	if err := r.Write("values.yaml", one.values); err != nil {
		return "", err
	}
	// A hook's job would wait for a pod.
	const form = `upgrade --install %s repository/%s-%s.tgz --create-namespace --no-hooks ` +
		`--values values.yaml --values global.yaml --labels "catalog.cattle.io/cluster-repo-name=$NAME" 2>&1`
	printed, failure := r.Shell(ctx, helm(fmt.Sprintf(form, one.release, one.chart, one.version)))
	_, refusal, hasError := strings.Cut(string(printed), "Error: ")
	if isRefused := hasError && failure != nil; isRefused {
		return strings.Join(strings.Fields(refusal), " "), nil
	}
	return "", failure
}

// readObjects asks Kubernetes for the objects of a release's manifest, which it gives, and for those of an earlier one.
func (r *run) readObjects(ctx context.Context, release string, earlier []byte, into outcome.Objects) (manifest []byte, err error) {
	manifest, err = r.Shell(ctx, helm("get manifest "+release))
	if err := errors.Join(err, r.Write("objects.yaml", string(earlier)+"\n"+string(manifest))); err != nil {
		return nil, err
	}
	printed, err := r.Shell(ctx, kubectl("get --filename objects.yaml --ignore-not-found --output json"))
	if err == nil && len(bytes.TrimSpace(printed)) > 0 {
		err = into.Add(printed)
	}
	return manifest, err
}

// uninstall removes the releases, since some of their objects are in no namespace, and stops serving their charts.
func (r *run) uninstall(ctx context.Context) (err error) {
	if r.repository != nil {
		r.repository.Close()
	}
	if len(r.releases) > 0 {
		_, err = r.Shell(ctx, helm("uninstall --no-hooks --ignore-not-found "+strings.Join(r.releases, " ")))
	}
	return err
}
