package source

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cattleguard/cattleguard/internal/plan"
)

func cluster(expression string) string {
	return "resource \"rancher2_cluster_v2\" \"this\" {\n rke_config {\n  machine_global_config = " + expression + "\n }\n}\n"
}

func TestOutline(t *testing.T) {
	const call = "module \"c\" {\n source = \"./child\"\n for_each = {eu = {cni = \"canal\"}}\n cni = each.value.cni\n}\n"
	for name, c := range map[string]struct{ root, child, want string }{
		"an object": {root: cluster(`yamlencode({cni = "calico", "tls-san" = ["a", aws_lb.api.dns_name]})`), want: `{"cni":"calico","tls-san":["a","(unknown)"]}`},
		"a variable, a local and merge": {
			root: "locals {\n base = {cni = var.cni}\n}\n" + cluster(`yamlencode(merge(local.base, {"tls-san" = [x.y.z]}))`),
			want: `{"cni":"cilium","tls-san":["(unknown)"]}`,
		},
		"the string in a local":       {root: "locals {\n text = yamlencode({a = x.y.z})\n}\n" + cluster("local.text"), want: `{"a":"(unknown)"}`},
		"a flag with a name":          {root: cluster(`yamlencode({flags = ["oidc-issuer-url=https://${x.y.z}", "${x.y.z}=1"]})`), want: `{"flags":["oidc-issuer-url=(unknown)","(unknown)"]}`},
		"a function that is not here": {root: cluster(`yamlencode({a = 1, b = file("x")})`), want: `{"a":1,"b":"(unknown)"}`},
		"a repeated module": {
			root: call, child: "variable \"profile\" {\n default = \"cis\"\n}\n" + cluster(`yamlencode({cni = var.cni, profile = var.profile, b = x.y.z})`),
			want: `{"b":"(unknown)","cni":"canal","profile":"cis"}`,
		},
		"an unknown key":       {root: cluster(`yamlencode({(x.y.z) = 1})`), want: "null"},
		"an unknown merge":     {root: cluster(`yamlencode(merge({a = 1}, x.y.z))`), want: "null"},
		"a template":           {root: cluster(`"cni: ${x.y.z}"`), want: "null"},
		"a cycle among locals": {root: "locals {\n a = local.b\n b = local.a\n}\n" + cluster("local.a"), want: "null"},
		"a block that is gone": {root: "", want: "null"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string]string{"main.tf": c.root, "child/main.tf": c.child} {
				path := filepath.Join(dir, file)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
					t.Fatal(err)
				}
			}
			address := "rancher2_cluster_v2.this"
			if c.child != "" {
				address = `module.c["eu"].` + address
			}
			outline := Open(dir).Outline(plan.Unresolved{
				Address: address, Path: strings.Split("rke_config.machine_global_config", "."), Variables: map[string]any{"cni": "cilium"},
			})
			if got, _ := json.Marshal(outline); string(got) != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
