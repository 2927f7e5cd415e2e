//go:build unix

// Command bench measures cattleguard, and prints the tables of docs/performance.md. That page has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var (
	only     = flag.String("only", "", "run only these cases, with commas between them: "+strings.Join(caseNames(), ", "))
	runs     = flag.Int("runs", 1, "run each program this many times as often")
	keep     = flag.String("dir", "", "keep the programs and inputs in this folder")
	generate = flag.Bool("generate", false, "only write the inputs")
)

func main() {
	flag.Parse()
	chosen := chosenTables()
	dir := *keep
	if dir == "" {
		dir = must(os.MkdirTemp("", "cattleguard-bench-"))
		defer os.RemoveAll(dir)
	}
	b := bench{must(filepath.Abs(dir))}
	check(os.MkdirAll(b.dir, 0o755))
	if *generate {
		b.generate(chosen)
		return
	}
	// A child's peak memory starts at its parent's, so this process stays small.
	execute(nil, must(os.Executable()), "-generate", "-dir", b.dir, "-only", *only)

	fmt.Printf("%s/%s, %d cores, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, t := range chosen {
		t.print(b)
	}
}

func caseNames() (names []string) {
	for _, t := range tables {
		for _, c := range t.cases {
			names = append(names, c.name)
		}
	}
	return names
}

// chosenTables has the cases that -only names, and no table that is left empty.
func chosenTables() (chosen []table) {
	if *only == "" {
		return tables
	}
	names := strings.Split(*only, ",")
	for _, name := range names {
		if !slices.Contains(caseNames(), name) {
			log.Fatalf("there is no case %q; the cases are %s", name, strings.Join(caseNames(), ", "))
		}
	}
	for _, t := range tables {
		t.cases = slices.DeleteFunc(slices.Clone(t.cases), func(c benchCase) bool { return !slices.Contains(names, c.name) })
		if len(t.cases) > 0 {
			chosen = append(chosen, t)
		}
	}
	return chosen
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

// install builds a Go program into the folder, unless an earlier case or run has left it there.
func (b bench) install(name, module string) string {
	if _, err := os.Stat(b.path(name)); err != nil {
		log.Print("installing ", name)
		execute([]string{"CGO_ENABLED=0", "GOBIN=" + b.dir}, "go", "install", module)
	}
	return b.path(name)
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
