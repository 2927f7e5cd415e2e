package rancher

import (
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Extra is something in a cluster that rendering a chart takes. No rule can ask for one, and only a
// snapshot that was made for a plan holds any.
type Extra struct {
	// Key is its name in a snapshot. Extras with one key are fetched once.
	Key string

	cluster string
	read    func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure
}

// Only is the id of the one item of an extra that is no list.
const Only = "only"

const maxArchiveBytes = 32 << 20

// Fetch implements Source. The clusters must be connected.
func (c *Client) Fetch(ctx context.Context, extras []Extra) map[string]List {
	ctx, cancel := c.withTotalTimeout(ctx, "timed out: reading charts took more than")
	defer cancel()
	started, mutex := map[string]func() List{}, &sync.Mutex{}
	for _, extra := range extras {
		once(mutex, started, extra.Key, func() List {
			if !plainScope.MatchString(extra.cluster) {
				return List{Status: NotOnServer, Reason: fmt.Sprintf("%q is not a valid cluster", extra.cluster)}
			}
			list := List{Status: OK, Items: map[string]Object{}}
			return list.failed(extra.read(ctx, c, downstreamPrefix+extra.cluster, list.Items))
		})
	}
	lists := make(map[string]List, len(started))
	for key, wait := range started {
		lists[key] = wait()
	}
	return lists
}

// ChartArchive has the packed chart as "content", in base64. With a digest, one download serves every cluster.
func ChartArchive(cluster, repository, chart, version, digest string) Extra {
	origin := digest
	if digest == "" {
		origin = cluster + "/" + repository
	}
	query := url.Values{"link": {"chart"}, "chartName": {chart}, "version": {version}}
	path := "/v1/catalog.cattle.io.clusterrepos/" + url.PathEscape(repository) + "?" + query.Encode()
	read := func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure {
		return c.download(ctx, "*/*", prefix+path, func(body io.Reader) error {
			content, err := io.ReadAll(io.LimitReader(body, maxArchiveBytes+1))
			if len(content) > maxArchiveBytes {
				return &failure{status: Partial, reason: fmt.Sprintf("the chart is larger than %d MiB", maxArchiveBytes>>20)}
			}
			items[Only] = Object{"content": base64.StdEncoding.EncodeToString(content)}
			return err
		})
	}
	return Extra{Key: strings.Join([]string{"chart_archives", chart, version, origin}, "/"), cluster: cluster, read: read}
}

// BundledChart is the HelmChart by which RKE2 installs one of its own charts. Such an object can hold secrets in
// its values, so only the settings that RKE2 itself adds are kept.
func BundledChart(cluster, name string) Extra {
	keep := newProjection([]string{"spec.chartContent", "spec.targetNamespace", "spec.set", "spec.valuesContent.(present)", "spec.valuesSecrets.(present)"})
	read := func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure {
		var found Object
		f := c.get(ctx, prefix+"/v1/helm.cattle.io.helmcharts/kube-system/"+url.PathEscape(name), into(&found))
		items[Only] = keep.object(found)
		spec, _ := items[Only]["spec"].(Object)
		settings, _ := spec["set"].(Object)
		for key := range settings {
			if !slices.Contains(injectedSettings, key) {
				spec["valuesContent"] = true
				delete(settings, key)
			}
		}
		return f
	}
	return Extra{Key: "bundled_charts/" + cluster + "/" + name, cluster: cluster, read: read}
}

var injectedSettings = []string{
	"global.clusterCIDR", "global.clusterCIDRv4", "global.clusterCIDRv6", "global.clusterDNS", "global.clusterDomain", "global.rke2DataDir",
	"global.serviceCIDR", "global.systemDefaultIngressClass", "global.systemDefaultRegistry", "global.cattle.systemDefaultRegistry", "global.prime.enabled",
}

// Owners lists the objects of one resource, each with what Helm reads to tell whose it is and whether to keep it.
func Owners(cluster, group, plural string) Extra {
	resource := strings.TrimPrefix(group+"."+plural, ".")
	keep := newProjection(under("metadata", "labels.app\\.kubernetes\\.io/managed-by", "annotations.helm\\.sh/resource-policy",
		"annotations.meta\\.helm\\.sh/release-name", "annotations.meta\\.helm\\.sh/release-namespace"))
	read := func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure {
		if resource == "secrets" || resource == "helm.cattle.io.helmcharts" || !plainScope.MatchString(resource) {
			return &failure{status: Forbidden, reason: "cattleguard does not read what can hold secrets"}
		}
		return c.list(ctx, prefix+"/v1/"+resource, metadataSink{fieldSink{keep.object, items}})
	}
	return Extra{Key: "owners/" + cluster + "/" + resource, cluster: cluster, read: read}
}

// metadataSink asks for nothing of an object but its metadata.
type metadataSink struct{ fieldSink }

func (metadataSink) unneeded() []string {
	return []string{"metadata.managedFields", "spec", "status", "data", "binaryData", "rules"}
}
