// Package server is the live suite's access to a disposable Rancher, as its administrator.
package server

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// Mark is the Rancher setting that must be "true" before the suite changes anything.
const Mark = "cattleguard-disposable"

var errNotFound = errors.New("not found")

// Server is a Rancher that has been marked as disposable.
type Server struct {
	URL     *url.URL
	Token   string
	CACerts string
	Version string
	client  *http.Client
}

// Connect refuses a server that lacks the mark. It only reads.
func Connect(ctx context.Context, address, token, caCerts string) (*Server, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, fmt.Errorf("%q is not a server's URL", address)
	}
	transport := &http.Transport{TLSClientConfig: &tls.Config{}, MaxIdleConnsPerHost: 16}
	if caCerts != "" {
		transport.TLSClientConfig.RootCAs = x509.NewCertPool()
		if !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM([]byte(caCerts)) {
			return nil, errors.New("the CA certificates are not PEM text")
		}
	}
	s := &Server{
		URL: &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}, Token: token, CACerts: caCerts,
		client: &http.Client{Transport: transport, Timeout: time.Minute},
	}
	mark, err := get[setting](ctx, s, "/v3/settings/"+Mark)
	if err != nil && !errors.Is(err, errNotFound) {
		return nil, err
	}
	if mark.Value != "true" {
		return nil, fmt.Errorf("%s is not marked as disposable: the suite deletes things, so it needs the setting %s to be \"true\"; see docs/contributing/live.md", s.URL, Mark)
	}
	version, err := get[setting](ctx, s, "/v3/settings/server-version")
	s.Version = version.Value
	return s, err
}

type setting struct{ Value string }

// Transport trusts the server's certificate, and adds no token.
func (s *Server) Transport() http.RoundTripper { return s.client.Transport }

func (s *Server) as(token string) *Server {
	other := *s
	other.Token = token
	return &other
}

func (s *Server) send(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.URL.String()+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch {
	case response.StatusCode == http.StatusNotFound:
		return nil, fmt.Errorf("%s %s: %w", method, path, errNotFound)
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, fmt.Errorf("%s %s: %s: %.300s", method, path, response.Status, answer)
	}
	return answer, err
}

func get[T any](ctx context.Context, s *Server, path string) (value T, err error) {
	answer, err := s.send(ctx, http.MethodGet, path, nil)
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}

// created is the answer to a POST.
type created struct{ ID, Token string }

func (s *Server) post(ctx context.Context, path string, fields map[string]string) (result created, err error) {
	body, err := json.Marshal(fields)
	if err != nil {
		return result, err
	}
	answer, err := s.send(ctx, http.MethodPost, path, body)
	if err == nil {
		err = json.Unmarshal(answer, &result)
	}
	return result, err
}

// retry gives Rancher's controllers a minute to make attempt succeed.
func retry(ctx context.Context, attempt func() error) error {
	deadline := time.After(time.Minute)
	for {
		err := attempt()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return err
		case <-time.After(500 * time.Millisecond):
		}
	}
}
