//go:build live

package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/cattleguard/cattleguard/live/server"
)

const stateFile = "terraform.tfstate"

// state is Terraform's local state file. Reading it saves starting the provider, as `terraform show` would.
type state struct {
	Version   int             `json:"version"`
	Resources []stateResource `json:"resources"`
}

type stateResource struct {
	Module    string          `json:"module,omitempty"`
	Mode      string          `json:"mode"`
	Type      string          `json:"type"`
	Name      string          `json:"name"`
	Provider  string          `json:"provider"`
	Instances []stateInstance `json:"instances"`
}

type stateInstance struct {
	IndexKey   json.RawMessage `json:"index_key,omitempty"`
	Status     string          `json:"status,omitempty"`
	Attributes json.RawMessage `json:"attributes"`
}

// managed is a rancher2 resource in the state.
type managed struct {
	server.Resource
	tainted bool
}

func (w workspace) resources() (resources []managed, err error) {
	content, err := os.ReadFile(w.Path(stateFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		return nil, nil
	}
	var saved state
	err = errors.Join(err, json.Unmarshal(content, &saved))
	for _, block := range saved.Resources {
		if block.Mode != "managed" || !strings.HasPrefix(block.Type, "rancher2_") {
			continue
		}
		for _, instance := range block.Instances {
			resource := server.Resource{Type: block.Type, Address: strings.TrimPrefix(block.Module+"."+block.Type+"."+block.Name, ".")}
			if instance.IndexKey != nil {
				resource.Address += "[" + string(instance.IndexKey) + "]"
			}
			err = errors.Join(err, json.Unmarshal(instance.Attributes, &resource.Values))
			resources = append(resources, managed{resource, instance.Status == "tainted"})
		}
	}
	return resources, err
}

// watch adds the state's objects to a watchlist.
func (w workspace) watch(watched server.Watchlist) error {
	resources, err := w.resources()
	for _, resource := range resources {
		err = errors.Join(err, watched.Add(resource.Resource))
	}
	return err
}

// untaint clears the mark that waiting for machines leaves on a new cluster.
func (w workspace) untaint(ctx context.Context) error {
	resources, err := w.resources()
	for _, resource := range resources {
		if resource.tainted && err == nil {
			_, err = w.Terraform(ctx, "untaint", resource.Address)
		}
	}
	return err
}
