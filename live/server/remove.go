package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
)

// Remove deletes each watched object in which runName occurs. Others, such as a built-in
// driver that a scenario imported, were there before the run and stay.
func (s *Server) Remove(ctx context.Context, watched Watchlist, runName string) error {
	// Rancher refuses to delete what is in use, so some objects go only in a later round.
	return retry(ctx, func() (failures error) {
		for path := range watched {
			if err := s.remove(ctx, path, runName); !errors.Is(err, errNotFound) {
				failures = errors.Join(failures, err)
			}
		}
		return failures
	})
}

func (s *Server) remove(ctx context.Context, path, runName string) error {
	body, err := s.send(ctx, http.MethodGet, path, nil)
	if err != nil || !bytes.Contains(body, []byte(runName)) {
		return err
	}
	var object header
	if err := json.Unmarshal(body, &object); err != nil || object.Metadata.DeletionTimestamp != "" {
		return err
	}
	_, err = s.send(ctx, http.MethodDelete, path, nil)
	return err
}
