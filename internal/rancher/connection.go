package rancher

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/cattleguard/cattleguard/internal/secret"
)

// Connection is how to reach a server.
type Connection struct {
	url   *url.URL
	token string
	tls   *tls.Config
}

// ErrNoConnection means that none of the connection's variables is set.
var ErrNoConnection = errors.New("no Rancher server is configured; set RANCHER_URL and RANCHER_TOKEN_KEY")

// FromEnv reads the variables that the rancher2 provider reads. No error quotes a value.
func FromEnv(getenv func(string) string) (*Connection, error) {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	address, token := get("RANCHER_URL"), get("RANCHER_TOKEN_KEY")
	if access, private := get("RANCHER_ACCESS_KEY"), get("RANCHER_SECRET_KEY"); token == "" && access+private != "" {
		if access == "" || private == "" {
			return nil, errors.New("RANCHER_ACCESS_KEY and RANCHER_SECRET_KEY must be set together")
		}
		token = access + ":" + private
	}
	switch {
	case address == "" && token == "":
		return nil, ErrNoConnection
	case token == "":
		return nil, errors.New("RANCHER_URL is set, but no credential; set RANCHER_TOKEN_KEY, or check with --offline")
	case address == "":
		return nil, errors.New("a Rancher credential is set, but no RANCHER_URL; set it, or check with --offline")
	case strings.ContainsFunc(token, unicode.IsControl):
		return nil, errors.New("the Rancher token has a line break or another control character in it")
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return nil, errors.New("RANCHER_URL must look like https://rancher.example.com")
	}
	config, err := tlsConfig(get("RANCHER_CA_CERTS"), get("RANCHER_INSECURE"))
	if err != nil {
		return nil, err
	}
	// Like the provider, drop the path: people often paste the /v3 endpoint.
	return &Connection{url: &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}, token: token, tls: config}, nil
}

func tlsConfig(certificates, insecure string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if insecure != "" {
		var err error
		if config.InsecureSkipVerify, err = strconv.ParseBool(insecure); err != nil {
			return nil, errors.New("RANCHER_INSECURE must be true or false")
		}
	}
	if certificates == "" {
		return config, nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM([]byte(certificates)) {
		return nil, errors.New(`RANCHER_CA_CERTS holds no certificate; it takes PEM text, as in RANCHER_CA_CERTS="$(cat ca.pem)"`)
	}
	config.RootCAs = roots
	return config, nil
}

// HideCredentials files the environment's credentials in vault, and returns the token's public half.
func HideCredentials(getenv func(string) string, vault *secret.Vault) (tokenName string) {
	vault.HidePasswords(getenv("RANCHER_URL"))
	for _, name := range []string{"RANCHER_SECRET_KEY", "RANCHER_ACCESS_KEY", "RANCHER_TOKEN_KEY"} {
		value := strings.TrimSpace(getenv(name))
		public, private, _ := strings.Cut(value, ":")
		vault.Hide(value)
		vault.Hide(private)
		if public != "" && name != "RANCHER_SECRET_KEY" {
			tokenName = public
		}
	}
	return tokenName
}
