package e2e

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text)))
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	must(writer.Write([]byte(text)))
	writer.Close()
	return packed.String()
}

func pretty(text string) string {
	return string(must(json.MarshalIndent(json.RawMessage(text), "", "\t")))
}

var savedForms = map[string]func(string) string{
	"CRLF":       crlf,
	"a BOM":      func(text string) string { return "\ufeff" + text },
	"UTF-16 LE":  utf16(unicode.LittleEndian),
	"UTF-16 BE":  utf16(unicode.BigEndian),
	"gzip":       gzipped,
	"empty rows": func(text string) string { return text + "\n \n\n" },
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("prod", "rev-drop-used")
	r.connect()
	clean := map[string]string{
		"prod/plan.json": planOf("rev-drop-used"), "snapshot.json": r.run("snapshot", "prod").exits(0).stdout,
		".cattleguard.yaml": "# Ours\nwaivers:\n  - rule: revision-in-use\n    reason: Déjà vu\n",
	}
	result := func() string {
		return r.run("check", "--format", "json", "--snapshot", "snapshot.json", "prod/plan.json").exits(0).stdout
	}
	for file, text := range clean {
		r.write(file, text)
	}
	want := result()
	contains(t, want, "Déjà vu", "422")
	try := func(file string, forms map[string]func(string) string) {
		for form, save := range forms {
			r.write(file, save(clean[file]))
			equal(t, file+" with "+form+" gives the same", result() == want, true)
		}
		r.write(file, clean[file])
	}
	for file := range clean {
		try(file, savedForms)
	}
	try("prod/plan.json", map[string]func(string) string{
		"indents":        pretty,
		"indents, twice": func(text string) string { return utf16(unicode.LittleEndian)(pretty(text)) },
		"the wrapper's lines": func(text string) string {
			return "[command]/home/runner/terraform-bin show -json tfplan\n" + text + "\n::debug::Terraform exited with code 0.\n::debug::stdout: " + text
		},
	})
	for form, save := range savedForms {
		equal(t, "a report with "+form+" gives the same", r.write("r.json", save(want)).run("report", "--format", "json", "r.json").stdout == want, true)
	}
}

func TestMalformedYAMLInAPlanLeavesTheRestRunning(t *testing.T) {
	t.Parallel()
	r := newRepository(t).stack("a", "v2-flag-noise").stack("b", "pool-removed")
	r.connect()
	r.write("a/plan.json", strings.ReplaceAll(planOf("v2-flag-noise"), "kube-apiserver-arg", "[kube-apiserver-arg"))
	got, parsed := r.check("a", "b")
	got.exits(2).says("not valid YAML")
	contains(t, outcome(parsed), "warning:machines-removed", "unverified:unreadable")
}

func TestCountsWrittenAsTextAreStillCounts(t *testing.T) {
	t.Parallel()
	quoted := regexp.MustCompile(`("quantity": ?)(\d+)`).ReplaceAllString(read("../examples/stacks/staging/plan.json"), `$1"$2"`)
	contains(t, quoted, `"quantity":"3"`)
	newRepository(t).write("plan.json", quoted).run("check", "plan.json").exits(1).says("1 of 3 etcd machines")
}

func TestAnEncryptedPlanGoesToOpenTofu(t *testing.T) {
	r := newRepository(t).write("prod/tfplan", `{"meta": {"key_provider.pbkdf2.a": "e30="}, "encrypted_data": "AAAA", "encryption_version": "v0"}`)
	r.stdin = r.read("prod/tfplan")
	r.run("check", "-").exits(2).says("an encrypted OpenTofu plan", "tofu show -json")
	r.program("tofu", "echo 'Error: No key' >&2; exit 1")
	r.run("check", "prod").exits(2).says("an encrypted OpenTofu plan", "No key")
	r.write("prod/decrypted", planOf("cluster-removed")).program("tofu", "cat decrypted")
	r.run("check", "prod").exits(1).says("Destroys cluster")
}
