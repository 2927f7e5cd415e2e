//go:build live && linux

package main

import (
	"bufio"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/cattleguard/cattleguard/live/flags/draw"
)

const (
	patience = 20 * time.Second
	// What a component starts in the background can still end it just after its sign of life.
	aftermath = 100 * time.Millisecond
)

var (
	complaint = regexp.MustCompile(`^(Error: |error: |panic: |F\d{4} )|"command failed"|"level":"(fatal|panic)"|failed to verify flags`)
	logPrefix = regexp.MustCompile(`^[EF]\d{4} [^\]]*\] `)
)

// run happens inside the sandbox.
func (j job) run() (draw.Outcome, error) {
	if j.Help {
		printed, err := exec.Command(j.Binary, "--help").CombinedOutput()
		return draw.Outcome{Said: string(printed)}, err
	}
	if err := writeFiles(); err != nil {
		return draw.Outcome{}, err
	}
	name := filepath.Base(j.Binary)
	c := componentFor(name, j.Flags)
	up := make(chan struct{}, 1)
	if err := startPeers(name, filepath.Dir(j.Binary), c.upRequest, up); err != nil {
		return draw.Outcome{}, err
	}
	arguments, err := c.arguments(name, j.Flags)
	if err != nil {
		return draw.Outcome{}, err
	}
	command := exec.Command(j.Binary, arguments...)
	command.Dir = trialFolder
	output, err := command.StdoutPipe()
	if err != nil {
		return draw.Outcome{}, err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return draw.Outcome{}, err
	}
	ended := make(chan string, 1)
	go func() { ended <- readLog(output, c.upLine, up) }()
	select {
	case <-up:
	case said := <-ended:
		if len(up) == 0 {
			return draw.Outcome{Refused: true, Said: said}, nil
		}
		ended <- said
	case <-time.After(patience):
		return draw.Outcome{Said: "it neither came up nor ended"}, nil
	}
	if c.endsInSandbox {
		return draw.Outcome{Started: true}, nil
	}
	select {
	case said := <-ended:
		return draw.Outcome{Refused: true, Said: said}, nil
	case <-time.After(aftermath):
		return draw.Outcome{Started: true}, nil
	}
}

// readLog reads until the process ends, and gives its first complaint or else its last line.
func readLog(output io.Reader, upLine *regexp.Regexp, up chan<- struct{}) (said string) {
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		if upLine != nil && upLine.Match(lines.Bytes()) {
			notify(up)
		}
		if lines.Text() != "" && !complaint.MatchString(said) {
			said = lines.Text()
		}
	}
	said = logPrefix.ReplaceAllString(said, "")
	return said[:min(len(said), 300)]
}

func notify(up chan<- struct{}) {
	select {
	case up <- struct{}{}:
	default:
	}
}
