package recording

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// What Rancher makes itself: the random part of its tokens, password hashes and private keys.
var generatedSecret = regexp.MustCompile(`[bcdfghjklmnpqrstvwxz2456789]{54}|\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}|-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]*-----END [A-Z ]*PRIVATE KEY-----`)

// Scrubbed replaces hosts with their stand-ins, and the server's secrets with values that hold CANARY.
// Equal secrets stay equal. Those that a scenario makes up hold CANARY from the start.
func (r Recording) Scrubbed(standIns map[string]string) (scrubbed Recording, err error) {
	encoded, err := json.Marshal(r)
	if err != nil {
		return scrubbed, err
	}
	text := generatedSecret.ReplaceAllStringFunc(string(encoded), func(secret string) string {
		return fmt.Sprintf("CANARY%.8x", sha256.Sum256([]byte(secret)))
	})
	for host, standIn := range standIns {
		text = strings.ReplaceAll(text, "//"+host, "//"+standIn)
	}
	err = json.Unmarshal([]byte(text), &scrubbed)
	return scrubbed, err
}
