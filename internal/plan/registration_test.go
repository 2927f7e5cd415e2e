package plan

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

const joinCommand = "curl -fL https://r.test/system-agent-install.sh | sudo  sh -s - --server https://r.test --label 'cattle.io/os=linux' --token CANARY-token"

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return packed.String()
}

func TestARegistrationCommandIsFoundWithItsRoles(t *testing.T) {
	servers, worker, open := Roles{Etcd: true, ControlPlane: true}, Roles{Worker: true}, Roles{}
	script := "#cloud-config\nruncmd:\n- " + joinCommand + " --etcd --controlplane\n"
	wrapped := inBase64(script)[:76] + "\r\n" + inBase64(script)[76:]
	for name, c := range map[string]struct {
		text string
		want Roles
	}{
		"plain":                   {script, servers},
		"base64":                  {inBase64(script), servers},
		"gzipped":                 {inBase64(gzipped(script)), servers},
		"a MIME part":             {inBase64(gzipped("Content-Transfer-Encoding: base64\r\n\r\n" + wrapped + "\r\n--MIMEBOUNDARY--")), servers},
		"a file of cloud-init":    {"write_files:\n- encoding: gz+b64\n  content: " + inBase64(gzipped(script)) + "\n  path: /join", servers},
		"Ignition":                {`{"source": "data:,` + url.PathEscape(script) + `"}`, servers},
		"JSON":                    {strconv.Quote(script), servers},
		"folded YAML":             {strings.Replace(script, " --controlplane", "\n  --controlplane", 1), servers},
		"continued lines":         {joinCommand + " \\\n  --etcd \\\n  --controlplane", servers},
		"short flags":             {"set -e\n" + joinCommand + " -w; mkdir -p /a", worker},
		"all roles":               {joinCommand + " --all-roles", Roles{true, true, true}},
		"a comment":               {"# --etcd is for servers\n" + joinCommand + " --worker", worker},
		"a longer flag":           {joinCommand + " --worker\nbackup --etcd-s3", worker},
		"roles in a variable":     {"ROLES='--worker'\n" + joinCommand + " $ROLES", worker},
		"roles chosen by the VM":  {"if a; then\n" + joinCommand + " --etcd\nelse\n" + joinCommand + " --worker\nfi", open},
		"another program's token": {"runner register --token other-token\n" + joinCommand + " --worker", worker},
		"a token in a variable":   {"T=CANARY-token\n" + strings.Replace(joinCommand, "CANARY-token", `"${T}" --worker`, 1), worker},
		"the environment":         {"export CATTLE_TOKEN=CANARY-token CATTLE_ROLE_WORKER=true\ncurl https://r.test/system-agent-install.sh | sh", worker},
		"Windows":                 {"curl.exe https://r.test/wins-agent-install.ps1 -o i.ps1; ./i.ps1 -Server https://r.test -Token CANARY-token -Worker", worker},
		"RKE1":                    {"docker run -e A=b rancher/rancher-agent:v2.8.5 --server https://r.test --token CANARY-token --worker", worker},
	} {
		if found, ok := findCommand([]string{"other data", c.text}); !ok || found.token != "CANARY-token" || found.roles != c.want {
			t.Errorf("%s: got %+v, want the roles %+v", name, found, c.want)
		}
	}
}

func TestOtherScriptsHoldNoRegistrationCommand(t *testing.T) {
	for _, text := range []string{
		"# " + joinCommand,
		"curl https://get.k3s.io | sh -s - agent --server https://a:6443 --token CANARY-token",
		"docker pull rancher/rancher-agent:v2.13.0\ndocker build -t CANARY-token .",
		"kubectl apply -f https://r.test/v3/import/CANARY-token_c-1.yaml",
		inBase64(gzipped(strings.Repeat(" ", 2*maxUnpackedBytes) + joinCommand)),
	} {
		if found, ok := findCommand([]string{text}); ok {
			t.Errorf("%.60q gives %+v", text, found)
		}
	}
}

func TestACommandNamesItsNode(t *testing.T) {
	found, _ := findCommand([]string{joinCommand + " --node-name web-1 --address $PUBLIC --internal-address 10.0.0.5 --worker"})
	if !reflect.DeepEqual([][]string{found.names, found.addresses}, [][]string{{"web-1"}, {"10.0.0.5"}}) {
		t.Errorf("got %+v", found)
	}
}

func TestACommandShowsAtEveryOffsetInBase64(t *testing.T) {
	for offset := range 3 {
		if !showsCommand([]byte(inBase64(strings.Repeat(" ", offset) + joinCommand))) {
			t.Errorf("it does not show at offset %d", offset)
		}
	}
}
