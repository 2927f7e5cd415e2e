//go:build unix

// Command bench measures cattleguard beside conftest. docs/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const conftestModule = "github.com/open-policy-agent/conftest@v0.71.1"

var (
	runs     = flag.Int("runs", 5, "how often to run each program on the large plans; small ones run ten times as often")
	keep     = flag.String("dir", "", "keep the programs and inputs in this folder")
	generate = flag.Bool("generate", false, "only write the inputs")
)

func main() {
	flag.Parse()
	dir := *keep
	if dir == "" {
		dir = must(os.MkdirTemp("", "cattleguard-bench-"))
		defer os.RemoveAll(dir)
	}
	dir = must(filepath.Abs(dir))
	check(os.MkdirAll(dir, 0o755))
	b := bench{dir}
	log.Print("building cattleguard")
	execute([]string{"CGO_ENABLED=0"}, "go", "build", "-o", b.path("cattleguard"), "./cmd/check")
	if *generate {
		b.generate()
		return
	}
	log.Print("installing conftest")
	execute([]string{"CGO_ENABLED=0", "GOBIN=" + dir}, "go", "install", conftestModule)
	// A child's peak memory starts at its parent's, so this process stays small.
	execute(nil, must(os.Executable()), "-generate", "-dir", dir)

	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	b.besideConftest()
	b.growth()
	b.roundTrips()
	b.requests()
}

// bench is the folder that holds the programs and their inputs.
type bench struct{ dir string }

func (b bench) path(parts ...string) string {
	return filepath.Join(append([]string{b.dir}, parts...)...)
}

// cattleguard is the command for plans and a snapshot in the folder. The deadline is out of the way, so that slowness gets a figure.
func (b bench) cattleguard(plans, snapshot string) []string {
	return []string{b.path("cattleguard"), "check", "--policy-timeout", "10m", "--snapshot", b.path(snapshot), b.path(plans)}
}

func execute(env []string, program string, args ...string) []byte {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	if err != nil {
		log.Panicf("%s %s: %v", program, strings.Join(args, " "), err)
	}
	return output
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
