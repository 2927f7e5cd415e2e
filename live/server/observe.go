package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/cattleguard/cattleguard/live/outcome"
)

// Watchlist gives the name that outcomes use for each object, by its path.
type Watchlist map[string]string

// Add watches a resource's object. One that has moved keeps its first address.
func (w Watchlist) Add(resource Resource) error {
	path, err := resource.Path()
	if path != "" && w[path] == "" {
		w[path] = resource.Address
	}
	return err
}

// header is what any Kubernetes object has.
type header struct {
	Kind     string
	Metadata struct{ Name, Namespace, UID, DeletionTimestamp string }
}

// Observe reads the watched objects as they are now.
func (s *Server) Observe(ctx context.Context, watched Watchlist) (outcome.World, error) {
	world := outcome.World{Objects: map[string]outcome.Object{}, Pools: map[string]outcome.Pool{}}
	for path, name := range watched {
		if err := s.observe(ctx, path, name, world); err != nil && !errors.Is(err, errNotFound) {
			return world, err
		}
	}
	return world, nil
}

func (s *Server) observe(ctx context.Context, path, name string, world outcome.World) error {
	body, err := s.send(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	var head header
	if err := json.Unmarshal(body, &head); err != nil || head.Metadata.DeletionTimestamp != "" {
		return err
	}
	object := outcome.Object{Name: name, UID: head.Metadata.UID}
	if object.Fields, err = outcome.FieldsOf(body); err != nil {
		return err
	}
	if strings.HasPrefix(path, provisioning) {
		if object.Stall, err = stallOf(body); err != nil {
			return err
		}
		err = s.observePools(ctx, head, world.Pools)
	}
	world.Objects[path] = object
	return err
}

// stallOf gives the error that keeps Rancher from turning a cluster into machine deployments.
func stallOf(body []byte) (string, error) {
	var cluster struct {
		Status struct {
			Conditions []struct{ Type, Status, Message string }
		}
	}
	err := json.Unmarshal(body, &cluster)
	for _, condition := range cluster.Status.Conditions {
		if condition.Type == "RKECluster" && condition.Status == "False" {
			return condition.Message, err
		}
	}
	return "", err
}

type machineDeployment struct {
	header
	Spec struct {
		ClusterName string
		Replicas    int
		Template    struct {
			Metadata struct{ Labels map[string]string }
			Spec     struct{ InfrastructureRef struct{ Name string } }
		}
	}
}

func (s *Server) observePools(ctx context.Context, cluster header, pools map[string]outcome.Pool) error {
	list, err := get[struct{ Items []machineDeployment }](ctx, s,
		local+"/apis/cluster.x-k8s.io/v1beta1/namespaces/"+cluster.Metadata.Namespace+"/machinedeployments")
	for _, deployment := range list.Items {
		if template := deployment.Spec.Template; deployment.Spec.ClusterName == cluster.Metadata.Name && deployment.Metadata.DeletionTimestamp == "" {
			name := cluster.Metadata.Name + "/" + template.Metadata.Labels["rke.cattle.io/rke-machine-pool-name"]
			pools[name] = outcome.Pool{Replicas: deployment.Spec.Replicas, Template: template.Spec.InfrastructureRef.Name}
		}
	}
	return err
}
