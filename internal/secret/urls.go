package secret

import (
	"regexp"
	"strings"
)

// minToken tells a token that stands alone before the @ from a name, such as an Azure DevOps organization's.
const minToken = 24

var (
	// A Rancher principal looks like a URL, and its id is often an email address.
	principalScheme = regexp.MustCompile(`(_(user|group|org|team)|\blocal)$`)
	// With an unescaped /, ? or # in its password, a URL seems to have a port that is no number.
	cutPassword = regexp.MustCompile(`^[^:\[(]*:(\d*\D.*)?$`)
	// A proxy's address needs no scheme. The port tells it from an image or an email address.
	bareAddress = regexp.MustCompile(`(^|[\s="',])([\w.%-]+:[^\s"/]+)(@[\w.-]+:\d{2,5}\b)`)
)

// replaceCredentials rewrites the user:password or token of each URL in text. It does not use net/url,
// since a URL may stand inside other text, or be invalid for the very characters of its password.
func replaceCredentials(text string, replace func(credentials string) string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	pieces := strings.Split(text, "://")
	for i := len(pieces) - 1; i > 0; i-- {
		if credentials := credentialsAfter(pieces[i-1], pieces[i]); credentials != "" {
			pieces[i] = replace(credentials) + pieces[i][len(credentials):]
		}
	}
	return bareAddress.ReplaceAllStringFunc(strings.Join(pieces, "://"), func(address string) string {
		parts := bareAddress.FindStringSubmatch(address)
		return parts[1] + replace(parts[2]) + parts[3]
	})
}

// credentialsAfter gives those that rest starts with. The text before a "://" ends in the scheme.
func credentialsAfter(before, rest string) string {
	address := upToAny(rest, " \t\r\n\"")
	authority := upToAny(address, "/?#")
	at := strings.LastIndex(authority, "@")
	if at < 0 && cutPassword.MatchString(authority) {
		at = strings.Index(address, "@")
	}
	if at < 0 {
		return ""
	}
	credentials, scheme := address[:at], strings.ToLower(before[max(len(before)-16, 0):])
	isLogin := strings.HasSuffix(scheme, "ssh") && !strings.Contains(credentials, ":")
	isImage := strings.HasPrefix(address[at:], "@sha256:")
	if isLogin || isImage || principalScheme.MatchString(scheme) || credentials == Unknown || credentials == displayed || IsDigest(credentials) {
		return ""
	}
	return credentials
}

func upToAny(text, ends string) string {
	if end := strings.IndexAny(text, ends); end >= 0 {
		return text[:end]
	}
	return text
}

// ScrubURLs replaces the credentials of each URL in text with a digest, those in its query too. The user
// goes as well, since some hosts take the token there.
func (v *Vault) ScrubURLs(text string) string {
	return replaceQueryCredentials(replaceCredentials(text, v.digestOf), v.digestOf)
}

// scrubPasswords is ScrubURLs for what a policy reads. It leaves a user that is a plain name, and the colon.
func (v *Vault) scrubPasswords(text string) string {
	text = replaceCredentials(text, func(credentials string) string {
		user, password, _ := strings.Cut(credentials, ":")
		if strings.HasPrefix(credentials, digestPrefix) {
			return v.digestOf(credentials)
		}
		if !isPlainName(user) {
			user = v.digestOf(user)
		}
		if password == "" {
			return user
		}
		return user + ":" + v.digestOf(password)
	})
	return replaceQueryCredentials(text, v.digestOf)
}

// HidePasswords makes Scrub find the password or token of each URL in text wherever else it turns up.
// It passes over one that could as well be a name, which would blank out that name.
func (v *Vault) HidePasswords(text string) {
	replaceCredentials(text, func(credentials string) string {
		user, password, _ := strings.Cut(credentials, ":")
		if len(user) >= minToken {
			v.Hide(user)
		}
		if !isPlainName(password) && !strings.Contains(credentials, digestPrefix) {
			v.Hide(password)
		}
		return credentials
	})
	replaceQueryCredentials(text, func(value string) string {
		if !isPlainName(value) {
			v.Hide(value)
		}
		return value
	})
}
