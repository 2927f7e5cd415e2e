package secret

import (
	"regexp"
	"slices"
	"strings"
)

// A parameter of a URL's query, or of its fragment. A full stop or a comma at its end belongs to the sentence around it.
var parameter = regexp.MustCompile(`[?&#](?:amp;)?([\w.-]+)=([^\s&#"'<>\\]*[^\s&#"'<>\\.,;:])`)

// signingParameters are credentials in a URL, though a field with such a name need not be one.
var signingParameters = []string{
	"auth", "authorization", "code", "credential", "credentials", "hmac", "jwt", "key", "pass", "pwd", "sas", "sig", "signature",
	"xamzcredential", "xamzsignature", "xgoogcredential", "xgoogsignature",
}

// replaceQueryCredentials rewrites the value of each parameter in text that is named like a credential.
func replaceQueryCredentials(text string, replace func(value string) string) string {
	if !strings.Contains(text, "=") || !strings.ContainsAny(text, "?&#") {
		return text
	}
	return parameter.ReplaceAllStringFunc(text, func(found string) string {
		parts := parameter.FindStringSubmatch(found)
		name, value := parts[1], parts[2]
		start := strings.TrimSuffix(found, value)
		switch {
		case value == Unknown || value == displayed:
			return found
		case kindOf(name) == credential || slices.Contains(signingParameters, folded(name)):
			return start + replace(value)
		}
		// The value may be a URL with a query of its own.
		return start + replaceQueryCredentials(value, replace)
	})
}
