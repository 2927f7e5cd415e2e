//go:build live && linux

package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// trialFolder is the components' working folder, which exists only in the sandbox.
const trialFolder = "/run/trial"

var files = map[string]string{
	"empty": "",
	"kubeconfig": `apiVersion: v1
kind: Config
current-context: trial
users: [{name: trial, user: {}}]
clusters: [{name: trial, cluster: {server: "http://` + apiAddress + `"}}]
contexts: [{name: trial, context: {cluster: trial, user: trial}}]`,
	"audit.yaml":          "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]",
	"authentication.yaml": "apiVersion: apiserver.config.k8s.io/v1beta1\nkind: AuthenticationConfiguration\njwt: []",
	"authorization.yaml":  "apiVersion: apiserver.config.k8s.io/v1beta1\nkind: AuthorizationConfiguration\nauthorizers: [{type: RBAC, name: rbac}]",
	"encryption.yaml":     "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources: [{resources: [secrets], providers: [{identity: {}}]}]",
}

func writeFiles() error {
	err := os.Mkdir(trialFolder, 0o700)
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(trialFolder, name), []byte(content), 0o600))
	}
	return errors.Join(err, writeCertificate())
}

// writeCertificate makes the one key pair that serves every purpose.
func writeCertificate() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "trial"}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return err
	}
	private, err := x509.MarshalECPrivateKey(key)
	return errors.Join(err, writePEM("tls.crt", "CERTIFICATE", certificate), writePEM("tls.key", "EC PRIVATE KEY", private))
}

func writePEM(name, kind string, content []byte) error {
	return os.WriteFile(filepath.Join(trialFolder, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600)
}
