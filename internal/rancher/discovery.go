package rancher

import (
	"context"
	"strings"
	"sync"
)

// KubernetesVersion has what the cluster's API server says of itself, as "gitVersion".
func KubernetesVersion(cluster string) Extra {
	read := func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure {
		var info struct {
			GitVersion string `json:"gitVersion"`
		}
		f := c.get(ctx, prefix+"/version", into(&info))
		items[Only] = Object{"gitVersion": info.GitVersion}
		return f
	}
	return Extra{Key: "kubernetes_version/" + cluster, cluster: cluster, read: read}
}

// APIs has an item for each apiVersion that the cluster serves. That maps each kind to its "plural", and to whether it is "namespaced".
func APIs(cluster string) Extra {
	read := func(ctx context.Context, c *Client, prefix string, items map[string]Object) *failure {
		d := &discovery{Client: c, prefix: prefix, items: items}
		items["v1"] = coreKinds()
		defer d.pending.Wait()
		return d.groups(ctx)
	}
	return Extra{Key: "apis/" + cluster, cluster: cluster, read: read}
}

// coreKinds are the same in every version of Kubernetes.
func coreKinds() Object {
	kinds := Object{"Endpoints": Object{"plural": "endpoints", "namespaced": true}}
	for _, kind := range strings.Fields(`Namespace Node PersistentVolume ConfigMap Event LimitRange PersistentVolumeClaim
		Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount`) {
		isWide := kind == "Namespace" || kind == "Node" || kind == "PersistentVolume"
		kinds[kind] = Object{"plural": strings.ToLower(kind) + "s", "namespaced": !isWide}
	}
	return kinds
}

// From Kubernetes 1.30 on one answer has every kind. An earlier server lists only the versions, and each takes a request.
const aggregatedDiscovery = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList,application/json"

type discovery struct {
	*Client
	prefix  string
	pending sync.WaitGroup
	mutex   sync.Mutex
	items   map[string]Object
}

type discoveryRoot struct {
	Items []struct {
		Metadata struct {
			Name string `json:"name"`
		} `json:"metadata"`
		Versions []struct {
			Version   string `json:"version"`
			Resources []struct {
				Resource     string `json:"resource"`
				Scope        string `json:"scope"`
				ResponseKind struct {
					Kind string `json:"kind"`
				} `json:"responseKind"`
			} `json:"resources"`
		} `json:"versions"`
	} `json:"items"`
	Groups []struct {
		Versions []struct {
			GroupVersion string `json:"groupVersion"`
		} `json:"versions"`
	} `json:"groups"`
}

func (d *discovery) groups(ctx context.Context) *failure {
	var root discoveryRoot
	if f := d.getAs(ctx, aggregatedDiscovery, d.prefix+"/apis", into(&root)); f != nil {
		return f
	}
	for _, group := range root.Items {
		for _, version := range group.Versions {
			kinds := Object{}
			for _, resource := range version.Resources {
				kinds[resource.ResponseKind.Kind] = Object{"plural": resource.Resource, "namespaced": resource.Scope == "Namespaced"}
			}
			d.add(group.Metadata.Name+"/"+version.Version, kinds)
		}
	}
	for _, group := range root.Groups {
		for _, version := range group.Versions {
			d.pending.Go(func() { d.add(version.GroupVersion, d.kindsOf(ctx, "/apis/"+version.GroupVersion)) })
		}
	}
	return nil
}

// kindsOf is empty for an API whose own server is down, which Helm passes over too.
func (d *discovery) kindsOf(ctx context.Context, path string) Object {
	var list struct {
		Resources []struct {
			Name       string `json:"name"`
			Kind       string `json:"kind"`
			Namespaced bool   `json:"namespaced"`
		} `json:"resources"`
	}
	kinds := Object{}
	if strings.Contains(path, "..") || d.get(ctx, d.prefix+path, into(&list)) != nil {
		return kinds
	}
	for _, resource := range list.Resources {
		if !strings.Contains(resource.Name, "/") {
			kinds[resource.Kind] = Object{"plural": resource.Name, "namespaced": resource.Namespaced}
		}
	}
	return kinds
}

func (d *discovery) add(apiVersion string, kinds Object) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.items[apiVersion] = kinds
}
