package ranchertest

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
)

// Chart is one version of a Helm chart.
type Chart struct {
	Name, Version string
	// Files are by their paths inside the chart. What Chart.yaml has is added to the name and the version.
	Files map[string]string
}

// Packed is the chart's archive.
func (c Chart) Packed() []byte {
	files := maps.Clone(c.Files)
	files["Chart.yaml"] = fmt.Sprintf("apiVersion: v2\nname: %s\nversion: %s\n%s", c.Name, c.Version, files["Chart.yaml"])
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	// Writing to memory cannot fail.
	for _, path := range slices.Sorted(maps.Keys(files)) {
		_ = archive.WriteHeader(&tar.Header{Name: c.Name + "/" + path, Mode: 0o644, Size: int64(len(files[path]))})
		_, _ = archive.Write([]byte(files[path]))
	}
	_ = archive.Close()
	_ = zipper.Close()
	return packed.Bytes()
}

// ServeCharts gives a cluster a repository with the charts, newest first, and the version and APIs that rendering takes.
func (s *Server) ServeCharts(cluster, repository string, charts ...Chart) {
	prefix := "/k8s/clusters/" + cluster
	entries, archives := map[string][]map[string]string{}, map[[2]string][]byte{}
	for _, chart := range charts {
		packed := chart.Packed()
		archives[[2]string{chart.Name, chart.Version}] = packed
		entries[chart.Name] = append(entries[chart.Name], map[string]string{"version": chart.Version, "digest": fmt.Sprintf("%x", sha256.Sum256(packed))})
	}
	s.Override(prefix+"/version", Answer(http.StatusOK, `{"gitVersion": "v1.33.5+rke2r1"}`))
	s.Override(prefix+"/apis", s.serveDiscovery(prefix))
	s.Override(prefix+"/v1/catalog.cattle.io.clusterrepos", func(w http.ResponseWriter, r *http.Request) {
		switch query := r.URL.Query(); query.Get("link") {
		case "index":
			_ = json.NewEncoder(w).Encode(map[string]any{"apiVersion": "v1", "entries": entries})
		case "chart":
			_, _ = w.Write(archives[[2]string{query.Get("chartName"), query.Get("version")}])
		default:
			fmt.Fprintf(w, `{"type": "collection", "data": [{"id": %q, "status": {"indexConfigMapName": "index"}}]}`, repository)
		}
	})
}

// serveDiscovery answers for one group as servers before Kubernetes 1.30 do, and for the other as later ones do.
func (s *Server) serveDiscovery(prefix string) http.HandlerFunc {
	answers := map[string]string{
		prefix + "/apis": `{"groups": [{"versions": [{"groupVersion": "apps/v1"}]}], "items": [
			{"metadata": {"name": "apiextensions.k8s.io"}, "versions": [{"version": "v1", "resources": [
				{"resource": "customresourcedefinitions", "responseKind": {"kind": "CustomResourceDefinition"}, "scope": "Cluster"}]}]}]}`,
		prefix + "/apis/apps/v1": `{"resources": [
			{"name": "deployments", "kind": "Deployment", "namespaced": true}, {"name": "deployments/scale", "kind": "Scale", "namespaced": true}]}`,
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if answer, isDiscovery := answers[r.URL.Path]; isDiscovery {
			fmt.Fprint(w, answer)
		} else {
			s.Serve(w, r)
		}
	}
}
