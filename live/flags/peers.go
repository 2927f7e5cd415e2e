//go:build live && linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

const apiAddress = "127.0.0.1:8080"

// startPeers gives a component what it waits for before its last checks. They end with the sandbox.
func startPeers(component, binaries string, upRequest *regexp.Regexp, up chan<- struct{}) error {
	switch component {
	case "etcd":
		return nil
	case "kube-apiserver":
		return startEtcd(filepath.Join(binaries, "etcd"))
	}
	return errors.Join(
		serve("unix", trialFolder+"/runtime.sock", emptyRuntime),
		serve("tcp", apiAddress, func(w http.ResponseWriter, r *http.Request) {
			if upRequest != nil && upRequest.MatchString(r.URL.Path) {
				notify(up)
			}
			emptyCluster(w, r)
		}),
	)
}

func startEtcd(binary string) error {
	if err := exec.Command(binary, "--data-dir=/var/lib/etcd", "--heartbeat-interval=5", "--election-timeout=50").Start(); err != nil {
		return fmt.Errorf("the API server needs an etcd beside it: %w", err)
	}
	for range 500 {
		if connection, err := net.Dial("tcp", "127.0.0.1:2379"); err == nil {
			return connection.Close()
		}
		time.Sleep(10 * time.Millisecond)
	}
	return errors.New("etcd did not come up")
}

func serve(network, address string, handler http.HandlerFunc) error {
	listener, err := net.Listen(network, address)
	if err != nil {
		return err
	}
	server := http.Server{Handler: handler, Protocols: new(http.Protocols)}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	// If it fails, the component does not come up without drawn flags either, and that ends the run.
	go func() { _ = server.Serve(listener) }()
	return nil
}

// emptyCluster stands in for an API server that holds nothing and accepts every write.
func emptyCluster(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.Method != http.MethodGet:
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", r.Header.Get("Content-Type"))
		_, _ = w.Write(body)
	case r.URL.Query().Has("sendInitialEvents"), strings.Contains(r.URL.Path, "/leases/"), strings.Contains(r.URL.Path, "/configmaps/"):
		http.NotFound(w, r)
	case r.URL.Query().Has("watch"):
		<-r.Context().Done()
	case r.URL.Path == "/api":
		fmt.Fprint(w, `{"versions": ["v1"]}`)
	case r.URL.Path == "/api/v1":
		fmt.Fprint(w, `{"groupVersion": "v1", "resources": [{"name": "pods", "kind": "Pod", "namespaced": true, "verbs": ["get"]}]}`)
	default:
		fmt.Fprint(w, "{}")
	}
}

// emptyRuntime stands in for a container runtime. It answers most gRPC calls with an empty message.
func emptyRuntime(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/grpc")
	var message []byte
	switch path.Base(r.URL.Path) {
	case "RuntimeConfig":
		// Unimplemented: the kubelet then goes by its own cgroup-driver.
		w.Header().Set("Grpc-Status", "12")
		return
	case "Version":
		// Four strings, none of which may be empty.
		message = []byte("\x0a\x050.1.0\x12\x05trial\x1a\x051.0.0\x22\x02v1")
	}
	w.Header().Set("Trailer", "Grpc-Status")
	_, _ = w.Write(append([]byte{0, 0, 0, 0, byte(len(message))}, message...))
	w.Header().Set("Grpc-Status", "0")
}
