// Command cattleguard stops a bad terraform apply against Rancher before it starts.
package main

import (
	"os"
	"runtime/debug"

	"github.com/cattleguard/cattleguard/internal/cli"
)

func main() {
	// A run is short and keeps most of what it reads, so collecting garbage often gains little.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, os.Getenv))
}
