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

	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	b.compareAll()
	b.roundTrips()
}

// bench is the folder that holds the programs and their inputs.
type bench struct{ dir string }

func (b bench) path(parts ...string) string {
	return filepath.Join(append([]string{b.dir}, parts...)...)
}

func (b bench) compareAll() {
	fmt.Println("| Work | Plan | cattleguard | conftest | Time | Memory |\n|-|-|-|-|-|-|")
	for _, plan := range must(filepath.Glob("examples/stacks/*/plan.json")) {
		b.compare("recorded plan: "+filepath.Base(filepath.Dir(plan)), plan, b.path("recorded.snapshot"), 10**runs)
	}
	b.compare("5% rancher2", b.path("mixed.json"), b.path("mixed.snapshot"), *runs)
	fleet := b.compare("1,000 changed clusters, 2,000 live", b.path("fleet.json"), b.path("fleet.snapshot"), *runs)
	tenfold := measure(*runs, b.cattleguard(b.path("tenfold.json"), b.path("tenfold.snapshot")))[0]
	fmt.Printf("| 10,000 changed clusters, 20,000 live | %s | %s | | %.1f times the row above | |\n",
		size(b.path("tenfold.json")), tenfold, tenfold.time.Seconds()/fleet.time.Seconds())
	b.compare("1,000 deleted clusters, 2,000 live", b.path("deletions.json"), b.path("deletions.snapshot"), *runs)
}

func (b bench) compare(name, plan, snapshot string, runs int) cost {
	costs := measure(runs, b.cattleguard(plan, snapshot), []string{b.path("conftest"), "test", "--policy", b.path("policy"), plan})
	ours, theirs := costs[0], costs[1]
	fmt.Printf("| %s | %s | %s | %s | %.1f times as fast | 1/%.1f |\n",
		name, size(plan), ours, theirs, theirs.time.Seconds()/ours.time.Seconds(), theirs.memory/ours.memory)
	return ours
}

func (b bench) cattleguard(plan, snapshot string) []string {
	return []string{b.path("cattleguard"), "check", "--snapshot", snapshot, plan}
}

func size(file string) string {
	bytes := float64(must(os.Stat(file)).Size())
	if bytes < 1e6 {
		return fmt.Sprintf("%.0f kB", bytes/1e3)
	}
	return fmt.Sprintf("%.0f MB", bytes/1e6)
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
