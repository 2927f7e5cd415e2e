package secret

import (
	"cmp"
	"strings"
	"testing"
)

// displayedURLs maps a text to what is printed of it, which is empty where that is the text itself.
var displayedURLs = map[string]string{
	"https://bob:pw@proxy.corp:3128/v2?a=b":                "https://(sensitive)@proxy.corp:3128/v2?a=b",
	"https://ghp_abc@github.com/acme/charts@v1":            "https://(sensitive)@github.com/acme/charts@v1",
	"git::HTTPS://tok:x-oauth-basic@github.com/a":          "git::HTTPS://(sensitive)@github.com/a",
	"redis://:pw@[::1]:6379":                               "redis://(sensitive)@[::1]:6379",
	"ssh://git:pw@host/a":                                  "ssh://(sensitive)@host/a",
	"mysql://bob:pw@tcp(db:3306)/k3s":                      "mysql://(sensitive)@tcp(db:3306)/k3s",
	"oci://bob@corp.com:p@ss'(,)@ghcr.io/a":                "oci://(sensitive)@ghcr.io/a",
	"s3://KEY:ab/c+d#e?f@bucket/a":                         "s3://(sensitive)@bucket/a",
	"--etcd-servers=https://a:1,https://u:p@b,http://t@c":  "--etcd-servers=https://a:1,https://(sensitive)@b,http://(sensitive)@c",
	"proxy: 'http://u:p@a'\nmail: bob@corp.com":            "proxy: 'http://(sensitive)@a'\nmail: bob@corp.com",
	`a.b["https://u:p@host"]`:                              `a.b["https://(sensitive)@host"]`,
	"HTTPS_PROXY=bob:pw@proxy.corp:3128":                   "HTTPS_PROXY=(sensitive)@proxy.corp:3128",
	"https://host/?next=https://u:p@other":                 "https://host/?next=https://(sensitive)@other",
	"https://host/a?ref=v1&token=abc&x=1#top":              "https://host/a?ref=v1&token=(sensitive)&x=1#top",
	"https://u:p@host/a?sv=2024&sig=ab%2F=.":               "https://(sensitive)@host/a?sv=2024&sig=(sensitive).",
	"'s3.test/a?X-Amz-Signature=ab&amp;key=c'":             "'s3.test/a?X-Amz-Signature=(sensitive)&amp;key=(sensitive)'",
	"https://host/#access_token=abc":                       "https://host/#access_token=(sensitive)",
	"https://host/?next=https://b/?apiKey=abc":             "https://host/?next=https://b/?apiKey=(sensitive)",
	"https://host/?token=&keyword=a&sig=(unknown)":         "",
	"ssh://git@github.com/acme/charts git@github.com:acme": "",
	"https://host:8443/a@b https://host?mail=bob@corp.com": "",
	"https://[::1]:8443/a@b https://(unknown)@host":        "",
	`{"url":"https://host","mail":"bob@corp.com"}`:         "",
	"okta_user://bob@corp.com googleoauth_group://a@b.c":   "",
	"local://bob@corp.com User:bob@corp.com":               "",
	"oci://ghcr.io/a@sha256:12ab docker://a:1@sha256:12ab": "",
	"nginx:1.27@sha256:12ab":                               "",
}

func TestAURLIsDisplayedWithoutItsCredentials(t *testing.T) {
	vault := NewVault()
	for text, want := range displayedURLs {
		want = cmp.Or(want, text)
		for _, form := range []string{text, want, vault.Scrub(text), vault.ScrubDistinct(text)} {
			if got := vault.Display(form); got != want {
				t.Errorf("%q shows as %q, want %q", form, got, want)
			}
		}
	}
}

func TestAPolicyCanCompareURLsAndNotReadTheirPasswords(t *testing.T) {
	vault := NewVault()
	for text, want := range map[string]string{
		"https://bob:pw@host":            "https://bob:(sensitive)@host",
		"https://host?ref=v1&token=a":    "https://host?ref=v1&token=(sensitive)",
		"https://ghp_Abc@host":           "https://(sensitive)@host",
		"https://acme@dev.azure.com/one": "https://acme@dev.azure.com/one",
	} {
		if got := WithoutDigests(vault.ScrubDistinct(text)); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
	first := vault.ScrubDistinct("https://bob:one@host")
	if vault.ScrubDistinct("https://bob:one@host") != first || vault.ScrubDistinct("https://bob:two@host") == first {
		t.Error("two URLs must be equal if their passwords are, and only then")
	}
}

func TestAURLsPasswordIsHiddenElsewhereUnlessItIsAName(t *testing.T) {
	const urls = "https://bob:Hunter2-x@a https://bob:production@b https://Contoso-Ltd@c https://ghp_0123456789abcdefghijklmn@d"
	vault, values := NewVault(), map[string]any{"url": urls}
	vault.Redactor().Resource("rancher2_catalog_v2", values)
	if values["url"] != urls {
		t.Errorf("rules get %q", values["url"])
	}
	if got := vault.Display("Hunter2-x production Contoso-Ltd ghp_0123456789abcdefghijklmn"); got != "(sensitive) production Contoso-Ltd (sensitive)" {
		t.Errorf("got %q", got)
	}
}

func FuzzNoURLShowsItsPassword(f *testing.F) {
	f.Add("see ", "p@ss:1", " now")
	f.Add("a://b@", "", "://@")
	f.Fuzz(func(t *testing.T, before, password, after string) {
		got := NewVault().Display(before + " https://bob:" + password + "CANARY@host/" + after)
		if !strings.ContainsAny(password, " \t\r\n\"/?#") && !strings.Contains(before+after, "CANARY") && strings.Contains(got, "CANARY") {
			t.Errorf("got %q", got)
		}
	})
}
