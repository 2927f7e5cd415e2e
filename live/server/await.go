package server

import (
	"context"
	"errors"
	"fmt"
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
