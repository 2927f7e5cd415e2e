//go:build live

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
)

// chartsFolder has a folder NAME-VERSION for each version of the suite's own charts.
const chartsFolder = "live/charts"

var errUnreachable = errors.New("needs a cluster that can reach this machine's loopback address")

const repositoryManifest = `apiVersion: catalog.cattle.io/v1
kind: ClusterRepo
metadata: {name: %s}
spec: {url: %q}
`

// serveCharts packages the suite's charts, and makes them a repository of the cluster, under the run's name.
func (r *run) serveCharts(ctx context.Context) error {
	if err := os.CopyFS(r.Path("charts"), os.DirFS(filepath.Join(root, chartsFolder))); err != nil {
		return err
	}
	var asked atomic.Bool
	files := http.FileServer(http.Dir(r.Path("repository")))
	r.repository = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		asked.Store(true)
		files.ServeHTTP(w, request)
	}))
	// What is watched is cleaned up.
	name, cluster := r.recording.RunName, "/k8s/clusters/"+r.lab.Cluster
	r.watched[cluster+"/apis/catalog.cattle.io/v1/clusterrepos/"+name] = "the repository"
	r.watched[cluster+"/api/v1/namespaces/"+name] = "the apps' namespace"
	if err := r.Write("repository.yaml", fmt.Sprintf(repositoryManifest, name, r.repository.URL)); err != nil {
		return err
	}
	for _, line := range []string{
		"helm package charts/* --destination repository",
		"helm repo index repository",
		"kubectl --context cluster create --filename repository.yaml",
	} {
		if _, err := r.Shell(ctx, line); err != nil {
			return err
		}
	}
	_, err := r.Shell(ctx, "kubectl --context cluster wait --filename repository.yaml --for 'jsonpath={.status.indexConfigMapName}'")
	if err != nil && !asked.Load() {
		return errUnreachable
	}
	return err
}
