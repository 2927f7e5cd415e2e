// Command cattleguard stops a bad terraform apply against Rancher before it starts.
package main

import (
	"os"

	"github.com/cattleguard/cattleguard/internal/cli"
)

func main() {
	if os.Getenv("GOGC") == "" {
		tuneHeap()
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr, os.Getenv))
}
