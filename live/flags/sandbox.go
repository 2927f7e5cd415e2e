//go:build live && linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/cattleguard/cattleguard/live/flags/draw"
)

const (
	// insideSandbox is the argument with which the generator runs itself as a sandbox's first process.
	insideSandbox = "inside-sandbox"
	nobody        = 65534
)

// job is what one sandbox does.
type job struct {
	Binary string
	Flags  []string
	Help   bool
}

// inSandbox runs a job in namespaces of its own. The end of their first process ends all the others.
func inSandbox(ctx context.Context, j job) (outcome draw.Outcome, err error) {
	input, err := json.Marshal(j)
	if err != nil {
		return outcome, err
	}
	user, group := os.Getuid(), os.Getgid()
	root := user == 0
	if root {
		// The machine's own root could still write its sysctls from inside a user namespace.
		user, group = nobody, nobody
	}
	command := exec.CommandContext(ctx, "/proc/self/exe", insideSandbox)
	command.Dir, command.Env = "/", []string{"PATH=/usr/sbin:/usr/bin:/sbin:/bin"}
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:                 unix.CLONE_NEWUSER | unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS,
		UidMappings:                []syscall.SysProcIDMap{{HostID: user, Size: 1}},
		GidMappings:                []syscall.SysProcIDMap{{HostID: group, Size: 1}},
		GidMappingsEnableSetgroups: root,
		Credential:                 &syscall.Credential{NoSetGroups: !root},
		Pdeathsig:                  syscall.SIGKILL,
	}
	printed, err := command.Output()
	if err != nil {
		return outcome, fmt.Errorf("the sandbox failed: %w", err)
	}
	return outcome, json.Unmarshal(printed, &outcome)
}

func serveSandbox() error {
	if os.Getpid() != 1 {
		return errors.New("this is not a sandbox")
	}
	var j job
	if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
		return err
	}
	if err := errors.Join(sealFiles(), raiseLoopback(), unix.Sethostname([]byte("trial"))); err != nil {
		return err
	}
	outcome, err := j.run()
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(outcome)
}

// sealFiles makes every mount read-only, and hides the machine's state and sockets under empty folders.
func sealFiles() error {
	sealed := unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY, Propagation: unix.MS_PRIVATE}
	if err := unix.MountSetattr(unix.AT_FDCWD, "/", unix.AT_RECURSIVE, &sealed); err != nil {
		return fmt.Errorf("making the files read-only: %w", err)
	}
	for _, folder := range []string{"/run", "/var/lib", "/var/log"} {
		if err := unix.Mount("tmpfs", folder, "tmpfs", 0, ""); err != nil {
			return fmt.Errorf("covering %s: %w", folder, err)
		}
	}
	return errors.Join(
		unix.Mount("proc", "/proc", "proc", unix.MS_RDONLY|unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""),
		// The kubelet insists on reading the kernel's log.
		unix.Mount("/dev/null", "/dev/kmsg", "", unix.MS_BIND, ""),
	)
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
