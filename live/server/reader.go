package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"sigs.k8s.io/yaml"
)

// shippedRole is the name of the global role in deploy/rancher-role.yaml, and begins that of its role template.
const shippedRole = "cattleguard"

// NewReader follows docs/rancher.md: it makes the shipped role under another name, a user who has it, and
// a token. That token can read cluster when it returns. All that it makes is added to made, also if it fails.
func (s *Server) NewReader(ctx context.Context, manifest, name, cluster string, made Watchlist) (token string, err error) {
	for document := range strings.SplitSeq(strings.ReplaceAll(manifest, shippedRole, name), "\n---\n") {
		if err := s.createManaged(ctx, document, made); err != nil {
			return "", err
		}
	}
	login := map[string]string{"username": name, "password": rand.Text()}
	user, err := s.post(ctx, "/v3/users", login)
	if err != nil {
		return "", err
	}
	made[management+"/users/"+user.ID] = "the reader"
	for _, role := range []string{"user-base", name} {
		if _, err := s.post(ctx, "/v3/globalrolebindings", map[string]string{"userId": user.ID, "globalRoleId": role}); err != nil {
			return "", err
		}
	}
	var key created
	err = retry(ctx, func() error {
		session, err := s.as("").post(ctx, "/v3-public/localProviders/local?action=login", login)
		if err == nil {
			key, err = s.as(session.Token).post(ctx, "/v3/tokens", map[string]string{"description": name})
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return key.Token, retry(ctx, func() error {
		_, err := s.as(key.Token).send(ctx, http.MethodGet, inCluster(cluster)+"/apis/apps/v1/deployments?limit=1", nil)
		return err
	})
}

// createManaged makes an object of the group management.cattle.io.
func (s *Server) createManaged(ctx context.Context, document string, made Watchlist) error {
	body, err := yaml.YAMLToJSON([]byte(document))
	if err != nil {
		return err
	}
	var object header
	if err := json.Unmarshal(body, &object); err != nil {
		return err
	}
	list := fmt.Sprintf("%s/%ss", management, strings.ToLower(object.Kind))
	made[list+"/"+object.Metadata.Name] = "the reader's " + object.Kind
	_, err = s.send(ctx, http.MethodPost, list, body)
	return err
}
