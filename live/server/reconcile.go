package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/cattleguard/cattleguard/live/outcome"
)

type provisioningCluster struct {
	header
	Spec struct {
		RKEConfig struct {
			MachinePools []struct {
				Name     string
				Quantity int
			}
		}
	}
	Status struct{ ClusterName string }
}

// AwaitClusters waits until each watched cluster has its management cluster and its machine
// deployments. The provider would, but is given no time, since it also waits for machines.
func (s *Server) AwaitClusters(ctx context.Context, watched Watchlist) error {
	return retry(ctx, func() (unready error) {
		for path := range watched {
			if strings.HasPrefix(path, provisioning) {
				unready = errors.Join(unready, s.requireReconciled(ctx, path))
			}
		}
		return unready
	})
}

// WakeClusters makes Rancher reconcile each watched cluster now. It backs off from one that has no machines,
// and would take half a minute to notice a change to a machine config: long enough to pass for no effect.
func (s *Server) WakeClusters(ctx context.Context, watched Watchlist) error {
	const annotate = `{"metadata": {"annotations": {"live.cattle.io/woken": "true"}}}`
	for path := range watched {
		if !strings.HasPrefix(path, provisioning) {
			continue
		}
		if _, err := s.send(ctx, http.MethodPatch, path, []byte(annotate)); err != nil && !errors.Is(err, errNotFound) {
			return err
		}
	}
	return nil
}

func (s *Server) requireReconciled(ctx context.Context, path string) error {
	cluster, err := get[provisioningCluster](ctx, s, path)
	if err != nil {
		return err
	}
	if cluster.Status.ClusterName == "" {
		return fmt.Errorf("cluster %s has no management cluster", cluster.Metadata.Name)
	}
	pools := map[string]outcome.Pool{}
	if err := s.observePools(ctx, cluster.header, pools); err != nil {
		return err
	}
	for _, pool := range cluster.Spec.RKEConfig.MachinePools {
		if name := cluster.Metadata.Name + "/" + pool.Name; pools[name].Replicas != pool.Quantity {
			return fmt.Errorf("pool %s has no machine deployment of %d", name, pool.Quantity)
		}
	}
	return nil
}
