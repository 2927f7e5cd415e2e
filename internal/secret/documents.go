package secret

import (
	"encoding/json"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/cattleguard/cattleguard/internal/textio"
)

// Document files Helm values or a manifest, so that Readable can give a policy what is no secret in them.
// It parses nothing, since most runs have no policy that would read them.
func (r *Redactor) Document(text string, isMarked bool) {
	if text == "" || text == Unknown || IsDigest(text) {
		return
	}
	if isMarked {
		r.vault.Hide(text)
	} else {
		r.vault.documents[r.vault.add(text, !isPlainName(text))] = text
	}
}

// Readable gives the document that a digest stands for, written anew with a digest for each value that Helm hides.
// It fails for any other text, for a document that does not parse, and for one that is marked anywhere in the run.
func (v *Vault) Readable(digest string) (string, bool) {
	text, isDocument := v.documents[digest]
	if !isDocument || v.entries[text].isMarked {
		return "", false
	}
	objects, parsed := textio.YAMLObjects(text)
	if !parsed {
		return "", false
	}
	// A policy may read the result of jsonencode with json.unmarshal.
	marshal := yaml.Marshal
	if json.Valid([]byte(text)) {
		marshal = json.Marshal
	}
	var written []string
	for _, object := range objects {
		encoded, err := marshal(v.withoutCopies(v.Redactor().Helm(object, false)))
		if err != nil {
			return "", false
		}
		written = append(written, string(encoded))
	}
	if len(written) == 0 {
		return "{}", true
	}
	return strings.Join(written, "---\n"), true
}

// withoutCopies scrubs each key and string alone. The whole text could equal the document, which is itself hunted.
func (v *Vault) withoutCopies(value any) any {
	switch value := value.(type) {
	case string:
		return v.Scrub(value)
	case map[string]any:
		scrubbed := make(map[string]any, len(value))
		for key, child := range value {
			scrubbed[v.ScrubDistinct(key)] = v.withoutCopies(child)
		}
		return scrubbed
	}
	return eachChild("", value, func(_ string, item any) any { return v.withoutCopies(item) })
}
