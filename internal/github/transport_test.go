package github

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestRateLimitsAreToldFromRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		status  int
		headers http.Header
		body    string
		wait    time.Duration
	}{
		"retry-after comes first": {403, http.Header{"Retry-After": {"7"}, "X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1030"}}, "", 7 * time.Second},
		"then the reset":          {429, http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1030"}}, "", 30 * time.Second},
		"else a minute":           {403, nil, "You have exceeded a secondary rate limit", time.Minute},
		"a bare 429":              {429, nil, "", time.Minute},
		"a missing permission":    {403, http.Header{"X-Ratelimit-Remaining": {"9"}, "X-Ratelimit-Reset": {"1030"}}, "Resource not accessible", 0},
		"the last free request":   {200, http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1030"}}, "[]", 0},
	} {
		response := &http.Response{StatusCode: c.status, Header: c.headers, Body: io.NopCloser(strings.NewReader(c.body))}
		wait, limited := rateLimit(response, time.Unix(1000, 0))
		if body, _ := io.ReadAll(response.Body); wait != c.wait || limited != (c.wait > 0) || string(body) != c.body {
			t.Errorf("%s: got %s, %t, and the body %q", name, wait, limited, body)
		}
	}
}
