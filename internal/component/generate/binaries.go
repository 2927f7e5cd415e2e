package main

import (
	"cmp"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/cattleguard/cattleguard/internal/component"
)

// binaries is the folder of one minor's components.
type binaries string

// run gives a component namespaces of its own, with no network and nothing of the machine's to write to, and ends it soon.
func (b binaries) run(name component.Name, args ...string) string {
	const script = `binary=$(realpath "$0") && cd / && mount -t tmpfs none /var/lib && mount -t tmpfs none /run && exec timeout -s KILL 15 "$binary" "$@"`
	isolated := []string{"--user", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child", "sh", "-c", script}
	output, _ := exec.Command("unshare", append(append(isolated, filepath.Join(string(b), string(name))), args...)...).CombinedOutput()
	return string(output)
}

var (
	helpLine    = regexp.MustCompile(`(?m)^ +(?:-\w, )?--([\w-]+)(?: (\S+))?  `)
	loggedFlag  = regexp.MustCompile(`FLAG: --([\w-]+)=(".*")`)
	helpGate    = regexp.MustCompile(`(?m)^\s+(?:kube:)?(\w+)=true\|false \((ALPHA|BETA) - default=(\w+)\)`)
	refusalLine = regexp.MustCompile(`(invalid argument|unknown flag:) .*`)
	nameLists   = map[component.Table]*regexp.Regexp{
		component.Plugins:     regexp.MustCompile(`list of admission plugins: ([\w, ]+)`),
		component.Controllers: regexp.MustCompile(`All controllers: ([\w, -]+)`),
		component.Ciphers:     regexp.MustCompile(`(?:Preferred|Insecure) values: ([\w, ]+)`),
	}
)

// flagTypes gives the table's type for each word that --help has for one.
var flagTypes = map[string]string{
	"": "bool", "RuntimeDefault": "bool", "int": "int64", "int32": "int32", "uint": "uint64", "float": "float64", "float32": "float32",
	"duration": "duration", "string": "string", "stringArray": "string", "ProxyMode": "string", "LocalMode": "string",
	"strings": "strings", "stringToString": "csv-pairs", "mapStringString": "pairs", "mapStringBool": "gates",
	"colonSeparatedMultimapStringString": "headers", "ip": "ip", "ipport": "ip-port", "portRange": "port-range", "cidrs": "cidrs",
	"quantity": "quantity", "Level": "level", "pattern=N,...": "levels", "[]v1.Taint": "taints", "namedCertKey": "certificate",
	"reserved-memory": "numa-memory", "version[=true]": "string",
}

// ownTypes are for the flags that are parsed otherwise than their word in --help suggests.
var ownTypes = map[[2]string]string{
	{"eviction-hard", "pairs"}: "thresholds", {"eviction-soft", "pairs"}: "thresholds",
	{"cpu-manager-policy-options", "pairs"}: "pair", {"oidc-required-claim", "pairs"}: "pair",
	{"runtime-config", "pairs"}: "string", {"feature-gates", "headers"}: "prefixed-gates",
}

func (b binaries) ask() version {
	found := version{}
	for _, name := range []component.Name{component.APIServer, component.ControllerManager, component.Scheduler, component.Kubelet, component.Proxy} {
		help := b.run(name, "--help")
		for table, list := range nameLists {
			for _, match := range list.FindAllStringSubmatch(help, -1) {
				for item := range strings.SplitSeq(match[1], ", ") {
					found[key{table, item}] = facts{}
				}
			}
		}
		b.askFlags(name, help, found)
	}
	return found
}

// askFlags takes the names from the log, where a component lists its hidden flags too.
func (b binaries) askFlags(name component.Name, help string, found version) {
	words := map[string]string{}
	for _, match := range helpLine.FindAllStringSubmatch(help, -1) {
		words[match[1]] = match[2]
	}
	logged := loggedFlag.FindAllStringSubmatch(b.run(name, "--v=1"), -1)
	if len(logged) == 0 || len(logged) < len(words) {
		log.Fatalf("%s/%s logged %d flags, and its help has %d", b, name, len(logged), len(words))
	}
	for _, match := range logged {
		flag := match[1]
		word, isInHelp := words[flag]
		if !isInHelp {
			word = b.wordOfHidden(name, flag)
		}
		if flagTypes[word] == "" {
			log.Fatalf("%s/%s: --%s has the new type %q", b, name, flag, word)
		}
		kind := cmp.Or(ownTypes[[2]string{flag, flagTypes[word]}], flagTypes[word])
		value := strings.TrimSuffix(strings.TrimPrefix(must(strconv.Unquote(match[2])), "["), "]")
		switch {
		case flag == "v":
			value = "0"
		case value == "<nil>":
			value = ""
		}
		found[key{component.Table(name), flag}] = facts{kind, value}
	}
}

// wordOfHidden tells a flag's type by how the component refuses a value.
func (b binaries) wordOfHidden(name component.Name, flag string) string {
	refusal := refusalLine.FindString(b.run(name, "--"+flag+`="`, "--no-such-flag"))
	for clue, word := range map[string]string{
		"ParseBool": "", "ParseInt": "int", "ParseUint": "uint", "ParseFloat": "float", "invalid duration": "duration",
		"quoted-field": "strings", "port range": "portRange", "CIDR": "cidrs", "unknown flag: --no-such-flag": "string",
	} {
		if !strings.Contains(refusal, clue) {
			continue
		}
		if word == "int" && strings.Contains(b.run(name, "--"+flag+"=2147483648", "--no-such-flag"), "value out of range") {
			return "int32"
		}
		return word
	}
	return "hidden " + flag
}

// confirm gives the gates on which the binary, being another patch release, differs from the source.
func (b binaries) confirm(gates version) version {
	differing, inHelp := version{}, version{}
	for _, match := range helpGate.FindAllStringSubmatch(b.run(component.Scheduler, "--help"), -1) {
		k := key{component.Gates, match[1]}
		if inHelp[k] = (facts{strings.ToLower(match[2]), match[3]}); gates[k].value != match[3] {
			differing[k] = facts{component.Partial, match[3]}
		}
	}
	for k, gate := range gates {
		isKnown, isLocked := true, false
		if inHelp[k].kind == "" {
			answer := b.run(component.Scheduler, "--secure-port=0", fmt.Sprintf("--feature-gates=%s=%t", k.name, gate.value != "true"))
			isKnown, isLocked = !strings.Contains(answer, "unrecognized feature gate"), strings.Contains(answer, "feature is locked")
		}
		if !isKnown || isLocked != (gate.kind == component.Locked) {
			differing[k] = facts{component.Partial, gate.value}
		}
	}
	return differing
}
