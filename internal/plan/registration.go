package plan

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// command is what a registration command says. Roles is empty where the text leaves them open.
type command struct {
	token            string
	roles            Roles
	names, addresses []string
}

const (
	// Cloud-init can hold a gzipped file inside a MIME part inside base64.
	maxEncodings     = 3
	maxUnpackedBytes = 1 << 20
	shortestBase64   = 40
)

// commandSigns are words of the commands that Rancher gives for Linux, Windows and RKE1 nodes.
var commandSigns = []string{"system-agent-install", "wins-agent-install", "rancher/rancher-agent"}

var (
	base64Run     = regexp.MustCompile(`[A-Za-z0-9+/]{` + strconv.Itoa(shortestBase64) + `,}(?:\r?\n[ \t]*[A-Za-z0-9+/]+)*`)
	commentLine   = regexp.MustCompile(`(?m)^[ \t]*#.*$`)
	continuedLine = regexp.MustCompile(`\\\r?\n|\r?\n[ \t]*(--\w)`)
	tokenArgument = regexp.MustCompile(`(?:--token|-Token|\s-s http[^\n;&|]*?\s-t)[=\s]+["']?(\$\{?\w+|[\w-]{6,})([^\n;&|]*)`)
	tokenVariable = regexp.MustCompile(`CATTLE_TOKEN=["']?(\$\{?\w+|[\w-]{6,})([^\n;&|]*)`)
	roleArgument  = regexp.MustCompile(`\B--?(etcd|controlplane|[wW]orker|all-roles)(?:[^\w-]|$)`)
	roleVariable  = regexp.MustCompile(`CATTLE_ROLE_(ETCD|CONTROLPLANE|WORKER)=["']?true`)
	nodeArgument  = regexp.MustCompile(`--(node-name|address|internal-address)[= ]+["']?([\w.:-]+)["']?(?:\s|$)`)

	jsonEscapes = strings.NewReplacer(`\n`, "\n", `\"`, `"`, `\u0026`, "&")
)

// findCommand looks through texts, and through whatever is encoded in them.
func findCommand(texts []string) (command, bool) {
	for range maxEncodings + 1 {
		var inner []string
		for _, text := range texts {
			if found, ok := parseCommand(text); ok {
				return found, true
			}
			inner = append(inner, decodedParts(text)...)
		}
		texts = inner
	}
	return command{}, false
}

// decodedParts gives what a text holds in base64, gzipped or not, or in the data URLs of Ignition.
func decodedParts(text string) (parts []string) {
	if strings.Contains(text, "data:") && strings.Contains(text, "%20") {
		if unescaped, err := url.PathUnescape(text); err == nil {
			return []string{unescaped}
		}
	}
	// Most scripts have no word that long, and the pattern is slow.
	if !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return len(word) >= shortestBase64 }) {
		return nil
	}
	for _, run := range base64Run.FindAllString(text, -1) {
		// A run may end in a word of the next line. What was decoded before that still counts.
		decoded, _ := base64.RawStdEncoding.DecodeString(strings.Join(strings.Fields(run), ""))
		if packed, err := gzip.NewReader(bytes.NewReader(decoded)); err == nil {
			decoded, _ = io.ReadAll(io.LimitReader(packed, maxUnpackedBytes))
		}
		parts = append(parts, string(decoded))
	}
	return parts
}

func parseCommand(text string) (command, bool) {
	if firstSign(text) < 0 {
		return command{}, false
	}
	text = continuedLine.ReplaceAllString(commentLine.ReplaceAllString(jsonEscapes.Replace(text), ""), " $1")
	sign := firstSign(text)
	if sign < 0 {
		return command{}, false
	}
	// Another program's token may come earlier in the script.
	match := tokenArgument.FindStringSubmatch(text[sign:])
	if match == nil {
		match = tokenVariable.FindStringSubmatch(text)
	}
	if match == nil {
		return command{}, false
	}
	found, arguments := command{token: resolveVariable(match[1], text)}, match[2]
	found.roles = rolesOfScript(strings.Replace(text, arguments, spellOutRoles(arguments), 1))
	for _, argument := range nodeArgument.FindAllStringSubmatch(arguments, -1) {
		if argument[1] == "node-name" {
			found.names = append(found.names, argument[2])
		} else {
			found.addresses = append(found.addresses, argument[2])
		}
	}
	return found, found.token != ""
}

func firstSign(text string) int {
	first := -1
	for _, sign := range commandSigns {
		if at := strings.Index(text, sign); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

// resolveVariable gives the literal that a script assigns to a word such as $TOKEN, or "". Any other word stays.
func resolveVariable(word, script string) string {
	if !strings.HasPrefix(word, "$") {
		return word
	}
	if assigned := regexp.MustCompile(`\b` + strings.TrimLeft(word, "${") + `=["']?([\w-]{6,})`).FindStringSubmatch(script); assigned != nil {
		return assigned[1]
	}
	return ""
}

// rolesOfScript is empty if its lines differ, as they do where the script chooses the roles when it runs.
func rolesOfScript(script string) (roles Roles) {
	for line := range strings.Lines(script) {
		switch own := rolesNamed(roleArgument, line); {
		case own == Roles{}:
		case roles != Roles{} && roles != own:
			return Roles{}
		default:
			roles = own
		}
	}
	if roles == (Roles{}) {
		return rolesNamed(roleVariable, script)
	}
	return roles
}

var shortRoles = map[string]string{"-e": "--etcd", "-p": "--controlplane", "-w": "--worker", "-a": "--all-roles"}

// spellOutRoles is for the command's own arguments, since the short flags mean other things to other programs.
func spellOutRoles(arguments string) string {
	words := strings.Split(arguments, " ")
	for i, word := range words {
		words[i] = cmp.Or(shortRoles[strings.Trim(word, "\"'\r")], word)
	}
	return strings.Join(words, " ")
}

func rolesNamed(pattern *regexp.Regexp, text string) Roles {
	var names []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ToLower(match[1]))
	}
	has := func(role string) bool { return slices.Contains(names, role) || slices.Contains(names, "all-roles") }
	return Roles{has("etcd"), has("controlplane"), has("worker")}
}

// encodedSigns has each of commandSigns as it is, and as base64 writes it at each of three offsets.
var encodedSigns = func() (signs [][]byte) {
	for _, sign := range commandSigns {
		signs = append(signs, []byte(sign))
		for offset := range 3 {
			whole := sign[offset:]
			signs = append(signs, base64.StdEncoding.AppendEncode(nil, []byte(whole[:len(whole)/3*3])))
		}
	}
	return signs
}()

// showsCommand is a quick look at a resource that has not been decoded.
func showsCommand(raw []byte) bool {
	return slices.ContainsFunc(encodedSigns, func(sign []byte) bool { return bytes.Contains(raw, sign) })
}
