package rancher

import (
	"strings"
	"testing"
)

func TestFromEnv(t *testing.T) {
	for variables, want := range map[string]string{
		"URL=https://r.test:8443/v3/ TOKEN_KEY=a:b":                    "https://r.test:8443 a:b",
		"URL=https://u:CANARY@r.test ACCESS_KEY=a SECRET_KEY=b":        "https://r.test a:b",
		"URL=https://r.test TOKEN_KEY=a:b\n ACCESS_KEY=c SECRET_KEY=d": "https://r.test a:b",
		"INSECURE=true":                                    ErrNoConnection.Error(),
		"URL=https://r.test ACCESS_KEY=a":                  "must be set together",
		"URL=CANARY.test TOKEN_KEY=a:b":                    "must look like",
		"URL=https://r.test TOKEN_KEY=a\nCANARY":           "a line break",
		"URL=https://r.test TOKEN_KEY=a:b INSECURE=CANARY": "true or false",
	} {
		env := map[string]string{}
		for variable := range strings.SplitSeq(variables, " ") {
			name, value, _ := strings.Cut(variable, "=")
			env["RANCHER_"+name] = value
		}
		var got string
		if connection, err := FromEnv(func(name string) string { return env[name] }); err != nil {
			got = err.Error()
		} else {
			got = connection.url.String() + " " + connection.token
		}
		if !strings.Contains(got, want) || strings.Contains(got, "CANARY") {
			t.Errorf("%q gives %q, want %q", variables, got, want)
		}
	}
}
