package source

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestLocate(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		".git/HEAD": "",
		"prod/main.tf": `module "local" {
  source = "../modules/cluster"
}
module "remote" {
  source = "acme/cluster/rancher2"
}`,
		"prod/broken.tf":       "resource {{{",
		"prod/windows.tf":      "\ufeff\r\nresource \"a\" \"crlf\" {\r\n  for_each = {}\r\n}\r\n",
		"prod/z_override.tf":   `resource "a" "crlf" {}`,
		"prod/written.tf.json": "{\"resource\": {\"a\": {\n\"json\": {\n\"name\": \"x\"}}}}",
		"prod/.terraform.lock.hcl": `provider "registry.example.test/rancher/rancher2" {
  version = "8.1.0"
}`,
		"modules/cluster/cluster.tofu": `
resource "a" "b" {
  config {
    pool {
      name = "one"
    }
    pool {
      name = "two"
      size = 2
    }
  }
}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	module := Open(filepath.Join(root, "prod"))
	for target, want := range map[Target]string{
		{Address: `a.crlf["k"]`}:                        "prod/windows.tf:2",
		{Address: `a.crlf["k"]`, Attribute: "for_each"}: "prod/windows.tf:3",
		{Address: "a.json", Attribute: "name"}:          "prod/written.tf.json:3",
		{Address: "a.gone"}:                             "prod/main.tf:1",
		{Address: "module.remote[0].a.b"}:               "prod/main.tf:4",
		{Address: "module.local.a.gone"}:                "prod/main.tf:1",
		{Address: "module.local.a.b", ModuleGone: true}: "prod/main.tf:1",

		{Address: `module.local["x"].a.b`, Attribute: "config.pool.size", Item: "two"}:  "modules/cluster/cluster.tofu:9",
		{Address: `module.local["x"].a.b`, Attribute: "config.pool.size", Item: "gone"}: "modules/cluster/cluster.tofu:3",
	} {
		if file, line := module.Locate(target); fmt.Sprintf("%s:%d", file, line) != want {
			t.Errorf("%+v is at %s:%d, want %s", target, file, line, want)
		}
	}
	if module.Stack != "prod" || module.Lock().ProviderVersion != "8.1.0" {
		t.Errorf("the stack is %s, and the lock %v", module.Stack, module.Lock())
	}
	if file, _ := Open(root).Locate(Target{Address: "a.b"}); file != "" {
		t.Errorf("a folder without source gives %s", file)
	}
}
